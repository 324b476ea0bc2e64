#include "library/native/arrays/promotion.h"

#include <charconv>
#include <cmath>

#include "library/native/arrays/extents.h"
#include "middle/specialize/trace/trace.h"

namespace msc::arrays {
namespace {

using enum DType;
using py::operator""_name;

enum class Category : std::int8_t { None, Boolean, Integer, Real };

Category category_of(DType dtype) {
  return dtype == Bool ? Category::Boolean : ir::is_integer(dtype) ? Category::Integer : Category::Real;
}

DType signed_of_size(std::size_t bytes) { return bytes == 1 ? I8 : bytes == 2 ? I16 : bytes == 4 ? I32 : I64; }

std::optional<std::uint64_t> as_uint64(const Value& big) {
  const std::string digits = py::repr(big);
  std::uint64_t value = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc()) return {};
  return value;
}

DType own_dtype(const Operand& operand) {
  return operand.data ? operand.data->dtype() : dtype_of_number(operand.number);
}

DType tensor_dtype(std::span<const Operand> operands) {
  DType strong = Bool;
  Category weak = Category::Boolean;
  for (const Operand& operand : operands) {
    if (operand.data) {
      strong = promote(strong, operand.data->dtype(), Family::Tensor);
    } else {
      const DType own = dtype_of_number(operand.number);
      weak = std::max(weak, category_of(own));
      if (ir::is_complex(own)) strong = promote(strong, C64, Family::Tensor);
    }
  }
  return weak <= category_of(strong) ? strong : weak == Category::Integer ? I64 : F32;
}

// Where NumPy draws the lines.
constexpr double kLargestHalf = 65000;
constexpr double kLargestSingle = 3.4e38;

// The narrowest dtype that holds a value, preferring a signed one beside anything but an unsigned array.
DType narrowest(double value, DType own, DType beside) {
  if (ir::is_float(own)) {
    const double size = std::isfinite(value) ? std::abs(value) : 0;
    return std::min(own, size < kLargestHalf ? F16 : size < kLargestSingle ? F32 : F64);
  }
  if (value < 0) return value >= -0x1p7 ? I8 : value >= -0x1p15 ? I16 : value >= -0x1p31 ? I32 : I64;
  const DType wide = value < 0x1p8 ? U8 : value < 0x1p16 ? U16 : value < 0x1p32 ? U32 : U64;
  const std::size_t bytes = ir::size_of(wide);
  const bool fits_signed = own != U64 && wide == U64 ? true : value < std::ldexp(1, 8 * static_cast<int>(bytes) - 1);
  return fits_signed && !ir::is_unsigned(beside) ? signed_of_size(bytes) : wide;
}

// The same for a value that comes at run time, as the dtype in which it meets the array.
DType promote_unknown(const DataRef& scalar, DType beside) {
  // Where narrowest() changes its answer. Floats count by their size.
  static constexpr double kForIntegers[] = {-HUGE_VAL, -0x1p31, -0x1p15, -0x1p7, 0,      0x1p7,   0x1p8,
                                            0x1p15,    0x1p16,  0x1p31,  0x1p32, 0x1p63, HUGE_VAL};
  static constexpr double kForFloats[] = {-HUGE_VAL, kLargestHalf, kLargestSingle, HUGE_VAL};
  const DType own = scalar->dtype();
  if (promote(beside, own, Family::NumPy) == beside) return beside;
  const std::span<const double> steps = ir::is_float(own) ? std::span<const double>(kForFloats) : kForIntegers;
  const auto at = [&](std::size_t step) { return promote(beside, narrowest(steps[step], own, beside), Family::NumPy); };
  const auto constant = [](double value) { return number_data(Value::real(value), F64); };
  DataRef value = cast(scalar, F64);
  if (ir::is_float(own)) {
    value = apply(Opcode::Abs, {value});
    value = apply(Opcode::Select, {apply(Opcode::Lt, {value, constant(HUGE_VAL)}), value, constant(0)});
  }

  // Each guess widens the range around zero, by steps that give one dtype.
  const std::size_t zero = ir::is_float(own) ? 0 : std::ranges::find(steps, 0) - steps.begin();
  for (std::size_t low = zero, high = zero;;) {
    const DType dtype = high + 1 < steps.size() ? at(high) : at(low - 1);
    while (high + 1 < steps.size() && at(high) == dtype) ++high;
    while (low > 0 && at(low - 1) == dtype) --low;
    if (low == 0 && high + 1 == steps.size()) return dtype;
    const DataRef is_above = apply(Opcode::Le, {constant(steps[low]), value});
    const DataRef is_below = apply(Opcode::Lt, {value, constant(steps[high])});
    if (tracing::guess(tracing::to_number(apply(Opcode::And, {is_above, is_below})))) return dtype;
  }
}

// The dtype in which a scalar that counts by its value meets an array.
DType promote_by_value(const Operand& scalar, DType beside) {
  const DType own = own_dtype(scalar);
  if (own == Bool) return beside;
  if (ir::is_complex(own)) return promote(beside, C64, Family::NumPy);
  if (scalar.data ? !scalar.data->is_known() : scalar.number.is_symbolic())
    return promote_unknown(scalar.as(own), beside);
  const py::TrackedFloat* tracked = py::TrackedFloat::in(scalar.number);
  const double value = scalar.data ? scalar.data->peek().float_at(0)
                       : tracked   ? tracked->peek()
                                   : py::to_float(scalar.number);
  return promote(beside, narrowest(value, own, beside), Family::NumPy);
}

// Beside an array of their category or a higher one, scalars count by their values and not by their dtypes.
DType numpy_dtype(std::span<const Operand> operands) {
  const auto is_scalar = [](const Operand& operand) { return !operand.data || operand.data->rank() == 0; };
  DType result = Bool;
  Category arrays = Category::None;
  Category scalars = Category::None;
  for (const Operand& operand : operands) {
    Category& category = is_scalar(operand) ? scalars : arrays;
    category = std::max(category, category_of(own_dtype(operand)));
    if (!is_scalar(operand)) result = promote(result, own_dtype(operand), Family::NumPy);
  }
  for (const Operand& operand : operands) {
    if (!is_scalar(operand) || (scalars <= arrays && result == F64 && own_dtype(operand) <= F64)) continue;
    result = scalars <= arrays ? promote_by_value(operand, result) : promote(result, own_dtype(operand), Family::NumPy);
  }
  return result;
}

}  // namespace

DType dtype_from(const Value& code) {
  const std::int64_t position = py::to_int(code);
  if (position < 0 || position >= static_cast<std::int64_t>(kDTypeCount))
    py::raise("ValueError", "{} is not the code of a dtype", position);
  return static_cast<DType>(position);
}

Value as_number(const Value& value) {
  if (tracing::is_scalar(value) || value.is(py::Kind::BigInt)) return value;
  if (!value.is(py::Kind::Instance) && !value.is(py::Kind::Other)) return {};
  py::Class* cls = py::class_of(value);
  if (cls->name == "complex"_name) return value;
  if (cls->is_subclass_of(py::types.integer)) return py::index_of(value);
  if (cls->is_subclass_of(py::types.real)) return Value::real(py::to_float(value));
  // Unary plus gives the number that a `mutable` stands for.
  return cls->name == "Mutable"_name ? py::unary(py::UnaryOp::Plus, value) : Value();
}

DType dtype_of_number(const Value& number) {
  if (number.is(py::Kind::BigInt)) return as_uint64(number) ? U64 : F64;
  const py::Class* cls = py::class_of(number);
  if (cls->name == "complex"_name) return C128;
  return cls == py::types.real ? F64 : cls == py::types.integer ? I64 : Bool;
}

DataRef number_data(const Value& number, DType dtype) {
  if (tracing::is_scalar(number)) return tracing::from_number(number, dtype);
  if (!number.is(py::Kind::BigInt)) {
    const auto part = [&](py::Name name) { return tracing::from_number(py::get_attribute(number, name), F64); };
    return cast(apply(Opcode::Complex, {part("real"_name), part("imag"_name)}), dtype);
  }
  if (!ir::is_integer(dtype)) return tracing::from_number(Value::real(py::to_float(number)), dtype);
  const std::optional<std::uint64_t> bits = as_uint64(number);
  if (!bits) py::raise("OverflowError", "Python int too large to convert to {}", ir::name_of(dtype));
  return tracing::from_number(Value::integer(static_cast<std::int64_t>(*bits)), dtype);
}

DataRef Operand::as(DType dtype) const { return data ? cast(data, dtype) : number_data(number, dtype); }

Family common_family(std::span<const Value> values) {
  Array* first = nullptr;
  for (const Value& value : values) {
    auto* array = value.as<Array>();
    if (!array) continue;
    if (family_of(*array) == Family::NumPy) {
      if (!first) first = array;
      continue;
    }
    // `np.sqrt(2) * tensor` is a Tensor, and no array may cut a graph or a gradient.
    return !first || tracing::is_tracing() || first->read()->rank() == 0 ? Family::Tensor : Family::NumPy;
  }
  return first ? Family::NumPy : Family::Tensor;
}

std::optional<Operand> operand_from(const Value& value, Family family) {
  if (auto* array = value.as<Array>()) {
    DataRef data = array->read();
    const bool is_weak = family == Family::Tensor && data->rank() == 0 && family_of(*array) == Family::NumPy &&
                         !ir::is_complex(data->dtype());
    return is_weak ? Operand{.number = tracing::to_number(data)} : Operand{.data = std::move(data)};
  }
  if (Value number = as_number(value); number.is_bound()) return Operand{.number = std::move(number)};
  if (value.is(py::Kind::List) || value.is(py::Kind::Tuple) || value.is(py::Kind::Range))
    return Operand{.data = data_from(value, family)};
  return {};
}

DType promote(DType a, DType b, Family family) {
  if (a == b) return a;
  if (a > b) std::swap(a, b);
  if (a == Bool) return b;
  if (ir::is_complex(b)) return ir::complex_dtype(promote(ir::part_dtype(a), ir::part_dtype(b), family));
  if (ir::is_float(a)) return a == F16 && b == BF16 ? F32 : b;
  if (ir::is_float(b)) {
    if (family == Family::Tensor || ir::size_of(a) == 1) return b;
    return std::max(b, ir::size_of(a) == 2 ? F32 : F64);
  }
  if (family == Family::Tensor && b > U8)
    py::raise("TypeError", "{} and {} have no common dtype: cast one of them", ir::name_of(a), ir::name_of(b));
  if (ir::is_unsigned(a) == ir::is_unsigned(b)) return b;
  return b == U64 ? F64 : std::max(a, signed_of_size(2 * ir::size_of(b)));
}

DType common_dtype(std::span<const Operand> operands, Family family) {
  return family == Family::Tensor ? tensor_dtype(operands) : numpy_dtype(operands);
}

}  // namespace msc::arrays
