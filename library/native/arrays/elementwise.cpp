// Elementwise natives, and the operators of Array that are bound to them.
#include <cfenv>
#include <numeric>

#include "library/native/arrays/float_errors.h"
#include "library/native/arrays/memory_order.h"
#include "library/native/arrays/natives.h"
#include "middle/ops/eager.h"
#include "middle/ops/primitive.h"
#include "middle/specialize/trace/view_access.h"

namespace msc::arrays {
namespace {

using enum Opcode;

bool is_inexact(DType dtype) { return ir::is_float(ir::part_dtype(dtype)); }

bool needs_floats(Opcode code) { return ir::primitive(code).domain == ir::kFloats; }

// The dtype in which a function of real numbers is computed.
DType floating(DType dtype, Family family, Opcode code) {
  if (is_inexact(dtype)) return dtype;
  if (family == Family::NumPy) return code == Div ? DType::F64 : promote(dtype, DType::F16, family);
  if (code != Sqrt && ir::primitive(code).signature.tensors == 1)
    py::raise("TypeError", "{}() needs a floating-point Tensor, but got {}", ir::name_of(code), ir::name_of(dtype));
  return DType::F32;
}

DataRef unary_data(Opcode code, const DataRef& x, Family family, const ir::Attributes& attributes) {
  const DType dtype = x->dtype();
  const bool keeps_integers = family == Family::Tensor || code == Round;
  if (ir::primitive(code).is(ir::kRounding) && !is_inexact(dtype) && keeps_integers) return x;
  if (needs_floats(code)) return apply(code, {cast(x, floating(dtype, family, code))}, attributes);
  if (code == Real && !ir::is_complex(dtype)) return x;
  if (code == Imag && !ir::is_complex(dtype)) return broadcast(number_data(Value::integer(0), dtype), dims_of(x));
  if (dtype == DType::Bool && (code == Abs || code == Sign)) return x;
  return apply(code, {x});
}

Value unary(Opcode code, const Value& operand, const ir::Attributes& attributes = {}) {
  Array& array = array_argument(operand, ir::name_of(code));
  const Family family = family_of(array);
  const FamilyScope scope(family);
  if (array.base()) {
    const auto turned = [&](std::span<const Value> x) { return unary(code, x[0], attributes); };
    if (Value result = try_in_memory_order({&operand, 1}, turned); result.is_bound()) return result;
  }
  return make_result(family, unary_data(code, array.read(), family, attributes));
}

// A small whole power as products, which vectorize and whose derivatives stay polynomials.
DataRef small_power(const DataRef& base, const Value& exponent) {
  const double power = exponent.is_number() ? py::to_float(exponent) : 0;
  if (power != 2 && power != 3 && power != 4) return {};
  const DataRef square = apply(Mul, {base, base});
  return power == 2 ? square : apply(Mul, {square, power == 3 ? base : square});
}

void refuse_negative_power(const Operand& exponent) {
  const DataRef power = exponent.as(DType::I64);
  constexpr std::string_view kComplaint = "Integers to negative integer powers are not allowed.";
  if (!power->is_known()) {
    const DataRef flat = reshape(power, {product(dims_of(power))});
    const DataRef least =
        apply(ReduceMin, {apply(Concat, {flat, reshape(Int(0).data(), {1})}, {.ints = {0}})}, {.ints = {0}});
    return tracing::require(equal(Int(tracing::to_number(least)), 0).value(), "ValueError", kComplaint);
  }
  for (std::int64_t i = 0; i < power->tensor().count(); ++i) {
    if (power->tensor().int_at(i) < 0) py::raise_message("ValueError", std::string(kComplaint));
  }
}

bool may_have_zero(const DataRef& data) {
  if (!data->is_known()) return true;
  for (std::int64_t i = 0; i < data->tensor().count(); ++i)
    if (data->tensor().int_at(i) == 0) return true;
  return false;
}

// NumPy's integers give 0 for a division by zero, as 0 over 1 does.
void avoid_division_by_zero(std::span<DataRef, 2> data) {
  if (data[1]->is_known()) std::feraiseexcept(FE_DIVBYZERO);
  const auto filled = [&](std::int64_t number) {
    return broadcast(number_data(Value::integer(number), data[1]->dtype()), dims_of(data[1]));
  };
  const DataRef is_zero = apply(Eq, {data[1], filled(0)});
  data[0] = apply(Select, {is_zero, filled(0), data[0]});
  data[1] = apply(Select, {is_zero, filled(1), data[1]});
}

bool is_whole(const Operand& operand) {
  return ir::is_integer(operand.data ? operand.data->dtype() : dtype_of_number(operand.number));
}

// A uint64 and a signed integer meet in float64, which rounds. Where that makes them equal, neither is negative.
DataRef compare_exactly(Opcode code, std::span<const Operand, 2> operands) {
  DataRef data[] = {operands[0].as(DType::F64), operands[1].as(DType::F64), operands[0].as(DType::U64),
                    operands[1].as(DType::U64)};
  broadcast_together(data);
  return apply(Select,
               {apply(Eq, {data[0], data[1]}), apply(code, {data[2], data[3]}), apply(code, {data[0], data[1]})});
}

DataRef binary_data(Opcode code, std::span<const Operand, 2> operands, Family family) {
  DType dtype = common_dtype(operands, family);
  if (dtype == DType::F64 && ir::primitive(code).is(ir::kComparison) && std::ranges::all_of(operands, is_whole))
    return compare_exactly(code, operands);
  if (dtype == DType::Bool) {
    if (code == Sub && family == Family::Tensor) code = Xor;
    if (code == Sub) {
      py::raise("TypeError",
                "numpy boolean subtract, the `-` operator, is not supported, use the bitwise_xor, the `^` "
                "operator, or the logical_xor function instead.");
    }
    if (code == FloorDiv || code == Mod || code == Pow || code == Shl || code == Shr) dtype = DType::I8;
  }
  if (needs_floats(code)) dtype = floating(dtype, family, code);
  if (code == Complex) dtype = std::max(dtype, DType::F32);
  if (code == Pow && family == Family::NumPy && !is_inexact(dtype) && !ir::is_unsigned(dtype))
    refuse_negative_power(operands[1]);

  const auto converted = [&](const Operand& operand) {
    // An integer input's gradient stays a float, as it does in MindSpore.
    if (code == Div && operand.data && !is_inexact(operand.data->dtype()))
      return apply(Cast, {operand.data}, {.dtype = dtype, .purpose = ir::Purpose::Division});
    return operand.as(dtype);
  };
  DataRef data[] = {converted(operands[0]), converted(operands[1])};
  if (code == Pow && (family == Family::Tensor || !ir::is_float(dtype))) {
    if (DataRef power = small_power(data[0], operands[1].number)) return power;
  }
  const bool divides_by_zero =
      (code == FloorDiv || code == Mod) && family == Family::NumPy && !is_inexact(dtype) && may_have_zero(data[1]);
  broadcast_together(data);
  if (divides_by_zero) avoid_division_by_zero(data);
  return apply(code, data);
}

// A list beside a Tensor is weak, as a number is.
void weaken_sequence(const Value& value, Operand& operand, const Operand& other) {
  if (!operand.data || !other.data || value.is(py::Kind::Array)) return;
  const DType own = operand.data->dtype();
  const DType strong = other.data->dtype();
  if ((is_inexact(strong) && !ir::is_complex(own)) || (ir::is_integer(strong) && !is_inexact(own)))
    operand.data = data_from(value, Family::Tensor, strong);
}

bool is_ndarray(const Value& value, const Operand& operand) {
  auto* array = value.as<Array>();
  return array && operand.data && family_of(*array) == Family::NumPy;
}

// A large slice of floats is not copied yet, since a kernel may read it where it lies.
std::optional<Operand> operand_in_place(const Value& value, Family family) {
  auto* array = value.as<Array>();
  const tracing::ViewMap* map = array && !tracing::is_tracing() ? array->own_map() : nullptr;
  const auto extend = [](std::int64_t count, const auto& axis) { return count * axis.extent.known(); };
  const bool is_large = map && std::accumulate(map->axes.begin(), map->axes.end(), std::int64_t{1}, extend) >=
                                   ir::EagerKernels::kFewestElements;
  DataRef window =
      is_large && ir::is_float(map->dtype) ? try_read_window(array->base()->read()->peek(), *map) : DataRef();
  return window ? Operand{.data = std::move(window)} : operand_from(value, family);
}

// `code(a, b)`, or `code(b, a)` if `swapped`. Unbound if an operand is of no type that arrays compute with.
Value binary(Opcode code, const Value& a, const Value& b, bool swapped) {
  const Value values[] = {a, b};
  const Family family = common_family(values);
  const FamilyScope scope(family);
  if (family == Family::NumPy) {
    const auto turned = [&](std::span<const Value> x) { return binary(code, x[0], x[1], swapped); };
    if (Value result = try_in_memory_order(values, turned); result.is_bound()) return result;
  }
  std::optional<Operand> left = operand_in_place(a, family);
  std::optional<Operand> right = operand_in_place(b, family);
  if ((code == Eq || code == Ne) && family == Family::NumPy && left && left->data &&
      (b.is_none() || b.is(py::Kind::Str)))
    return make_result(family, broadcast(number_data(Value::boolean(code == Ne), DType::Bool), dims_of(left->data)));
  if (!left || !right) return {};
  if (family == Family::Tensor) {
    const bool is_foreign = is_ndarray(b, *right);
    if ((code == Eq || code == Ne) && right->data && (is_foreign || !b.is(py::Kind::Array)))
      return Value::boolean(code == Ne);
    if (is_foreign) {
      py::raise("TypeError", "'{}' cannot combine a Tensor with a NumPy array: convert it with Tensor(...)",
                ir::name_of(code));
    }
    weaken_sequence(a, *left, *right);
    weaken_sequence(b, *right, *left);
  }
  const Operand operands[] = {std::move(swapped ? *right : *left), std::move(swapped ? *left : *right)};
  return make_result(family, binary_data(code, operands, family));
}

Operand required_operand(const Value& value, Family family, std::string_view function) {
  std::optional<Operand> operand = operand_from(value, family);
  if (!operand)
    py::raise("TypeError", "{}() needs {} or numbers, but got {}", function,
              tracing::in_plain_dialect() || family == Family::NumPy ? "arrays" : "Tensors", py::type_name(value));
  return std::move(*operand);
}

Value select(const py::Args& args) {
  const auto values = unpack(args, "where", 3, "condition", "input", "other");
  const Family family = common_family(values);
  const FamilyScope scope(family);
  const Operand arms[] = {required_operand(values[1], family, "where"), required_operand(values[2], family, "where")};
  const DType dtype = common_dtype(arms, family);
  const DataRef condition = required_operand(values[0], family, "where").as(DType::Bool);
  return make_array(family, apply_broadcasting(Select, {condition, arms[0].as(dtype), arms[1].as(dtype)}));
}

Family family_among(const py::Args& args) { return common_family({args.begin(), args.size()}); }

DType dtype_among(const py::Args& args) {
  const Family family = family_among(args);
  std::vector<Operand> operands;
  for (const Value& value : args) operands.push_back(required_operand(value, family, "result_type"));
  return common_dtype(operands, family);
}

// See _msc.pyi.
Value half_type(const py::Args& args) {
  args.expect("half_type", 1, 1);
  const auto* values = args[0].as<py::Tuple>();
  if (!values) py::raise("TypeError", "half_type() needs a tuple");
  DType least = DType::C128, most = DType::F16;
  for (const Value& value : values->items()) {
    auto* array = value.as<Array>();
    const DType dtype = array ? array->read()->dtype() : DType::Bool;
    if (!is_inexact(dtype)) continue;
    least = std::min(least, dtype);
    most = std::max(most, dtype);
  }
  return least > DType::BF16 ? Value::none() : Value::integer(static_cast<int>(least == most ? least : DType::F32));
}

Value check_ufunc(const py::Args& args) {
  args.expect("check_floats", 4, 4);
  const auto* operands = args[3].as<py::Tuple>();
  if (!operands) py::raise("TypeError", "check_floats() needs a tuple of operands");
  check_floats(py::text_of(args[0]), args[1], args[2], operands->items());
  return Value::none();
}

// The IR's name, with an underscore after a keyword of Python.
std::string native_name(Opcode code) {
  return std::string(ir::name_of(code)) + (code == Not || code == And || code == Or ? "_" : "");
}

void define_binary(py::Module& module, const std::string& name, Opcode code, bool swapped = false) {
  module.function(name, [=](const py::Args& args) {
    const auto [a, b] = unpack(args, name, 2, "input", "other");
    Value result = binary(code, a, b, swapped);
    if (!result.is_bound())
      py::raise("TypeError", "{}() cannot combine {} and {}", name, py::type_name(a), py::type_name(b));
    return result;
  });
}

// NumPy's name for an operator that can meet a floating-point error.
std::string_view ufunc_of(Opcode code) {
  switch (code) {
    case Add: return "add";
    case Sub: return "subtract";
    case Mul: return "multiply";
    case Div: return "divide";
    case FloorDiv: return "floor_divide";
    case Mod: return "remainder";
    case Pow: return "power";
    default: return {};
  }
}

// NumPy's integer scalars repeat a list or a tuple, as Python's ints do.
bool repeats_sequence(const Value& self, const Value& other) {
  using py::operator""_name;
  auto* array = other.is(py::Kind::List) || other.is(py::Kind::Tuple) ? self.as<Array>() : nullptr;
  return array && array->cls()->lookup_cell("_number_kind"_name) && ir::is_integer(array->dtype());
}

void define_operator(py::Class& array, const std::string& name, Opcode code, bool swapped) {
  const std::string_view ufunc = ufunc_of(code);
  array.method(name, [=](const py::Args& args) {
    args.expect(name, 2, 2);
    if (code == Mul && repeats_sequence(args[0], args[1])) return py::not_implemented();
    Value result = binary(code, args[0], args[1], swapped);
    if (!result.is_bound()) return py::not_implemented();
    if (!ufunc.empty()) check_floats(ufunc, result, Value::none(), {args.begin(), 2}, swapped);
    return result;
  });
}

// Each elementwise primitive of one or two operands and no attribute is a function, under the name in its row.
void define_functions(py::Module& module) {
  for (const ir::Primitive* row : ir::primitives()) {
    const Opcode code = row->code;
    if (!row->is(ir::kElementwise) || row->signature.attribute != ir::Signature::Attribute::None) continue;
    if (row->signature.tensors == 1) {
      module.function(native_name(code), [code](const py::Args& args) {
        return unary(code, unpack(args, ir::name_of(code), 1, "input")[0]);
      });
    } else if (row->signature.tensors == 2) {
      define_binary(module, native_name(code), code);
    }
  }
  define_binary(module, "gt", Lt, /*swapped=*/true);
  define_binary(module, "ge", Le, /*swapped=*/true);
  module.function("polygamma", [](const py::Args& args) {
    const auto [x, order] = unpack(args, "polygamma", 2, "x", "order");
    return unary(Polygamma, x, {.ints = {py::to_int(order)}});
  });
  module.function("select", select);
  module.function("half_type", half_type);
  module.function("check_floats", check_ufunc);
  module.function("result_class", [](const py::Args& args) { return Value(class_of(family_among(args))); });
  module.function("result_type",
                  [](const py::Args& args) { return Value::integer(static_cast<int>(dtype_among(args))); });
  module.function("float_type", [](const py::Args& args) {
    return Value::integer(static_cast<int>(floating(dtype_among(args), family_among(args), Sqrt)));
  });
}

void define_operators(py::Class& array) {
  constexpr std::pair<const char*, Opcode> kArithmetic[] = {
      {"add", Add}, {"sub", Sub}, {"mul", Mul}, {"truediv", Div}, {"floordiv", FloorDiv}, {"mod", Mod},
      {"pow", Pow}, {"and", And}, {"or", Or},   {"xor", Xor},     {"lshift", Shl},        {"rshift", Shr}};
  for (const auto& [name, code] : kArithmetic) {
    define_operator(array, std::string("__") + name + "__", code, false);
    define_operator(array, std::string("__r") + name + "__", code, true);
  }
  define_operator(array, "__eq__", Eq, false);
  define_operator(array, "__ne__", Ne, false);
  define_operator(array, "__lt__", Lt, false);
  define_operator(array, "__le__", Le, false);
  define_operator(array, "__gt__", Lt, true);
  define_operator(array, "__ge__", Le, true);

  array.method("__neg__", [](const py::Args& args) { return unary(Neg, unpack(args, "__neg__", 1, "self")[0]); });
  array.method("__abs__", [](const py::Args& args) { return unary(Abs, unpack(args, "__abs__", 1, "self")[0]); });
  array.method("__pos__", [](const py::Args& args) {
    args.expect("__pos__", 1, 1);
    Array& self = array_argument(args[0], "__pos__");
    return make_result(family_of(self), self.read());
  });
  array.method("__invert__", [](const py::Args& args) {
    args.expect("__invert__", 1, 1);
    Array& self = array_argument(args[0], "__invert__");
    if (family_of(self) == Family::NumPy) return unary(Not, args[0]);
    // MindSpore's `~` is logical at every dtype.
    return make_array(Family::Tensor, apply(Not, {cast(self.read(), DType::Bool)}));
  });
}

}  // namespace

void define_elementwise(py::Module& module, py::Class& array) {
  define_functions(module);
  define_operators(array);
}

}  // namespace msc::arrays
