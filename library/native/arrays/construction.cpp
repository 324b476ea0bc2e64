// Making arrays: from nested sequences, from bytes, and from a shape.
#include <cstring>

#include "frontend/objects/choices.h"
#include "frontend/objects/interpreter.h"
#include "frontend/objects/iterators.h"
#include "frontend/objects/staging.h"
#include "library/native/arrays/composites.h"
#include "library/native/arrays/natives.h"

namespace msc::arrays {
namespace {

using py::operator""_name;

bool drops_imaginary_parts(DType from, std::optional<DType> to, Family family) {
  return ir::is_complex(from) && family == Family::NumPy && to && *to != DType::Bool && !ir::is_complex(*to);
}

void warn_of_imaginary_parts() { py::call(py::import_from("numpy._errors", "warn_of_imaginary_parts")); }

// The numbers and arrays in sequences of sequences, in row-major order.
class NestedSequence {
 public:
  NestedSequence(const Value& value, Family family, std::optional<DType> given) : family_(family), given_(given) {
    add(value, 0);
  }

  DataRef build() const {
    const DType dtype = given_.value_or(inferred());
    if (leaves_.empty()) return broadcast(number_data(Value::integer(0), dtype), dims_);
    if (drops_imaginary_parts(dtype_, given_, family_)) {
      const auto is_complex = [](const Operand& leaf) {
        return !leaf.data && ir::is_complex(dtype_of_number(leaf.number));
      };
      if (std::ranges::any_of(leaves_, is_complex))
        py::raise("TypeError", "{}() argument must be a string or a real number, not 'complex'",
                  ir::is_float(dtype) ? "float" : "int");
      warn_of_imaginary_parts();
    }
    const auto is_plain = [](const Operand& leaf) {
      if (leaf.data) return leaf.data->is_known() && !tracing::is_recorded(*leaf.data);
      return leaf.number.is_number() || !tracing::is_tracing();
    };
    if (std::ranges::all_of(leaves_, is_plain)) return filled(dtype);

    std::vector<DataRef> parts;
    for (const Operand& leaf : leaves_) {
      const DataRef data = leaf.as(dtype);
      parts.push_back(reshape(data, {product(dims_of(data))}));
    }
    return reshape(apply(Opcode::Concat, parts, {.ints = {0}}), dims_);
  }

 private:
  [[noreturn]] void ragged() const {
    py::raise(family_ == Family::Tensor ? "TypeError" : "ValueError",
              "cannot make an array from a sequence whose items have different shapes");
  }

  void add_extent(const Int& extent, std::size_t depth) {
    if (depth == dims_.size()) {
      if (has_rank_) ragged();
      tracing::require_rank(depth + 1);
      dims_.push_back(extent);
    } else if (const Int agrees = equal(extent, dims_[depth]); agrees.is(0)) {
      ragged();
    } else {
      tracing::require(agrees.value(), "ValueError", "cannot make an array from items of different shapes");
    }
  }

  void add_leaf(Operand leaf, DType dtype, std::size_t rank) {
    if (rank != dims_.size()) ragged();
    has_rank_ = true;
    dtype_ = promote(dtype_, dtype, Family::NumPy);
    leaves_.push_back(std::move(leaf));
  }

  void add(const Value& value, std::size_t depth) {
    if (auto* array = value.as<Array>()) {
      const DataRef data = array->read();
      for (std::size_t axis = 0; axis < data->rank(); ++axis) add_extent(dim(data, axis), depth + axis);
      if (family_of(*array) == Family::Tensor) tensors_dtype_ = promote(tensors_dtype_, data->dtype(), Family::Tensor);
      return add_leaf({.data = data}, data->dtype(), depth + data->rank());
    }
    if (const Value number = as_number(value); number.is_bound())
      return add_leaf({.number = number}, dtype_of_number(number), depth);
    if (const Value numbers = family_ == Family::NumPy && given_ ? as_numbers(value, *given_) : Value();
        numbers.is_bound())
      return add(numbers, depth);

    const py::Class* cls = py::class_of(value);
    // A list of run-time length holds its items stacked already.
    if (const Value whole = value.is(py::Kind::List) ? py::call_special(value, "_stacked"_name) : Value();
        whole.is_object())
      return add(whole, depth);
    if (cls->lookup("__array__"_name).is_bound()) return add(py::call_special(value, "__array__"_name), depth);
    const bool is_sequence = cls->lookup("__len__"_name).is_bound() && cls->lookup("__getitem__"_name).is_bound();
    if (!is_sequence || value.is(py::Kind::Str) || value.is(py::Kind::Bytes) || value.is(py::Kind::Dict))
      py::raise("TypeError", "an array holds bools, ints or floats, not {}", py::type_name(value));
    const std::vector<Value> items = py::collect(value);
    if (std::ranges::any_of(items, py::is_choice)) {
      const Value whole = py::call(py::run_time_list->lookup("_stacked"_name), {py::make_list(items)});
      if (whole.is_none()) py::escape("what an array is made of depends on a run-time condition");
      return add(whole, depth);
    }
    add_extent(std::ssize(items), depth);
    if (items.empty()) {
      if (dims_.size() != depth + 1) ragged();
      has_rank_ = true;
    }
    for (const Value& item : items) add(item, depth + 1);
  }

  DType inferred() const {
    if (leaves_.empty()) return family_ == Family::NumPy ? DType::F64 : DType::F32;
    if (family_ == Family::NumPy || dtype_ == DType::Bool || ir::is_complex(dtype_)) return dtype_;
    if (ir::is_float(tensors_dtype_)) return tensors_dtype_;
    if (ir::is_float(dtype_)) return std::min(dtype_, DType::F32);
    return tensors_dtype_ != DType::Bool ? tensors_dtype_ : dtype_ == DType::U64 ? DType::U64 : DType::I64;
  }

  DataRef filled(DType dtype) const {
    ir::Extents shape;
    for (const Int& extent : dims_) shape.push_back(extent.known());
    ir::Tensor result = ir::Tensor::uninitialized(dtype, shape);
    std::byte* next = result.mutable_data();
    for (const Operand& leaf : leaves_) {
      const ir::Tensor part = leaf.data ? leaf.data->tensor().cast(dtype) : leaf.as(dtype)->tensor();
      next = std::copy_n(part.data(), part.bytes(), next);
    }
    return tracing::data_of(std::move(result));
  }

  Family family_;
  std::optional<DType> given_;
  Dims dims_;
  bool has_rank_ = false;
  std::vector<Operand> leaves_;
  DType dtype_ = DType::Bool;  // What holds every leaf.
  DType tensors_dtype_ = DType::Bool;
};

// The native `name(cls, ...)`, whose data `make` computes from the other arguments.
py::NativeFunction maker(std::string_view name, DataRef (*make)(const py::Args&, Family)) {
  return [name, make](const py::Args& args) -> Value {
    if (args.size() == 0) py::raise("TypeError", "{}() needs a class", name);
    py::Class* cls = class_argument(args[0]);
    const FamilyScope scope(family_of(cls));
    return py::make<Array>(cls, make(args.rest(), family_of(cls)));
  };
}

DataRef make_copy(const py::Args& args, Family family) {
  const auto [data, dtype] = unpack(args, "array", 1, "data", "dtype");
  return data_from(data, family, is_given(dtype) ? std::optional(dtype_from(dtype)) : std::nullopt);
}

DataRef make_full(const py::Args& args, Family family) {
  const auto [shape, value, dtype] = unpack(args, "full", 3, "shape", "value", "dtype");
  return broadcast(data_from(value, family, dtype_from(dtype)), dims_from(shape));
}

DataRef make_iota(const py::Args& args, Family /*family*/) {
  return apply(Opcode::Iota, {Int::from(unpack(args, "iota", 1, "count")[0]).data()});
}

DataRef make_from_bytes(const py::Args& args, Family /*family*/) {
  const auto [data, code, shape] = unpack(args, "from_bytes", 3, "data", "dtype", "shape");
  const auto* bytes = data.as<py::Bytes>();
  if (!bytes) py::raise("TypeError", "from_bytes() needs bytes, not {}", py::type_name(data));
  const DType dtype = dtype_from(code);
  const std::string& source = bytes->data();
  if (source.size() % ir::size_of(dtype) != 0)
    py::raise("ValueError", "{} bytes are not a whole number of {} elements", source.size(), ir::name_of(dtype));
  const auto count = static_cast<std::int64_t>(source.size() / ir::size_of(dtype));
  ir::Tensor flat = ir::Tensor::uninitialized(dtype == DType::Bool ? DType::U8 : dtype, {&count, 1});
  std::memcpy(flat.mutable_data(), source.data(), source.size());
  const Dims dims = dims_from(shape);
  const DataRef result = tracing::data_of(flat.cast(dtype));
  return dims.size() == 1 && dims[0].is(-1) ? result : reshape(result, dims);
}

}  // namespace

DataRef data_from(const Value& value, Family family, std::optional<DType> dtype) {
  if (auto* array = value.as<Array>()) {
    const DataRef data = array->read();
    if (drops_imaginary_parts(data->dtype(), dtype, family)) warn_of_imaginary_parts();
    return cast(data, dtype.value_or(data->dtype()));
  }
  if (tracing::is_scalar(value)) {
    const DType own = dtype_of_number(value);
    return number_data(value, dtype.value_or(family == Family::Tensor ? std::min(own, DType::F32) : own));
  }
  return NestedSequence(value, family, dtype).build();
}

void define_construction(py::Module& module) {
  // Splitting each Choice among a list's items would take exponential time, so NestedSequence stacks those.
  module.function("array", [copy = maker("array", make_copy)](const py::Args& args) {
    return py::staging ? py::call_without_choices(copy, args, /*in_items=*/false) : copy(args);
  });
  module.get("array"_name).as<py::Native>()->takes_choices = true;
  module.function("full", maker("full", make_full));
  module.function("iota", maker("iota", make_iota));
  module.function("from_bytes", maker("from_bytes", make_from_bytes));
  module.function("random_bits", [](const py::Args& args) {
    const auto [key, shape] = unpack(args, "random_bits", 2, "key", "shape");
    Array& array = array_argument(key, "random_bits");
    std::vector<DataRef> operands = with_dims({array.read()}, dims_from(shape));
    return make_array(family_of(array), apply(Opcode::RandomBits, operands));
  });
}

}  // namespace msc::arrays
