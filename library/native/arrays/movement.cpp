// Natives that copy data without choosing among it, and the matrix product, which is mostly such movement.
#include "frontend/objects/iterators.h"
#include "library/native/arrays/natives.h"

namespace msc::arrays {
namespace {

Value concat(const py::Args& args) {
  const auto [sequence, axis] = unpack(args, "concat", 2, "arrays", "axis");
  const std::vector<Value> items = py::collect(sequence);
  if (items.empty()) py::raise("ValueError", "need at least one array to concatenate");
  const Family family = family_of(array_argument(items[0], "concat"));
  const FamilyScope scope(family);
  std::vector<DataRef> parts;
  DType dtype = DType::Bool;
  for (const Value& item : items) {
    parts.push_back(array_argument(item, "concat").read());
    dtype = promote(dtype, parts.back()->dtype(), family);
  }
  for (DataRef& part : parts) part = cast(part, dtype);
  const auto along = static_cast<std::int64_t>(axis_from(axis, parts[0]->rank()));
  return make_array(family, apply(Opcode::Concat, parts, {.ints = {along}}));
}

DataRef matrix_product(const DataRef& a, const DataRef& b, Family family) {
  Dims left = dims_of(a);
  Dims right = dims_of(b);
  const Value shapes[] = {tuple_of(left), tuple_of(right)};
  if (left.empty() || right.empty()) py::raise("ValueError", "matmul() cannot multiply an array of rank 0");
  if (left.size() == 1) left.insert(left.begin(), Int(1));
  if (right.size() == 1) right.emplace_back(1);
  const Int rows = left[left.size() - 2];
  const Int depth = left.back();
  const Int columns = right.back();
  const Int& other_depth = right[right.size() - 2];
  tracing::require(equal(depth, other_depth).value(), family == Family::Tensor ? "RuntimeError" : "ValueError",
                   "shapes {} and {} not aligned: a mismatch in their core dimension (size {} is different from {})",
                   {shapes[0], shapes[1], other_depth.value(), depth.value()});

  Dims result = tracing::broadcast_dims({left.begin(), left.end() - 2}, {right.begin(), right.end() - 2});
  DataRef operands[2];
  if (right.size() == 2) {
    // One tall product, and not a batch of them over copies of `b`.
    operands[0] = reshape(a, {product(std::span(left).first(left.size() - 1)), depth});
    operands[1] = reshape(b, right);
  } else {
    const auto batched = [&](const DataRef& x, const Dims& dims) {
      Dims target = result;
      target.insert(target.end(), dims.end() - 2, dims.end());
      return broadcast(reshape(x, dims), target);
    };
    operands[0] = batched(a, left);
    operands[1] = batched(b, right);
  }
  if (a->rank() > 1) result.push_back(rows);
  if (b->rank() > 1) result.push_back(columns);
  return reshape(apply(Opcode::MatMul, operands), result);
}

// Unbound if an operand is not an array or a sequence.
Value matmul(const Value& a, const Value& b) {
  const Value values[] = {a, b};
  const Family family = common_family(values);
  const FamilyScope scope(family);
  const std::optional<Operand> left = operand_from(a, family);
  const std::optional<Operand> right = operand_from(b, family);
  if (!left || !right || !left->data || !right->data) return {};
  const DType first = left->data->dtype();
  const DType second = right->data->dtype();
  if (family == Family::Tensor && first != second)
    py::raise("TypeError", "matmul() needs one dtype, but got {} and {}", ir::name_of(first), ir::name_of(second));
  const DType dtype = promote(first, second, family);
  const DType counted = dtype == DType::Bool ? DType::I64 : dtype;
  return make_result(family, cast(matrix_product(left->as(counted), right->as(counted), family), dtype));
}

void define_matmul(py::Module& module, py::Class& array) {
  module.function("matmul", [](const py::Args& args) {
    const auto [a, b] = unpack(args, "matmul", 2, "input", "other");
    Value result = matmul(a, b);
    if (!result.is_bound())
      py::raise("TypeError", "matmul() cannot multiply {} and {}", py::type_name(a), py::type_name(b));
    return result;
  });
  for (const bool swapped : {false, true}) {
    array.method(swapped ? "__rmatmul__" : "__matmul__", [swapped](const py::Args& args) {
      args.expect("__matmul__", 2, 2);
      Value result = swapped ? matmul(args[1], args[0]) : matmul(args[0], args[1]);
      return result.is_bound() ? result : py::not_implemented();
    });
  }
}

// Defines `name(x, ...)`, whose result `change` computes from the data of `x` and the other arguments.
void define_change(py::Module& module, std::string_view name, DataRef (*change)(const DataRef&, const py::Args&)) {
  define_on_array(module, name, [change](Array& array, const py::Args& args) {
    return make_array(family_of(array), change(array.read(), args));
  });
}

}  // namespace

void define_movement(py::Module& module, py::Class& array) {
  module.function("concat", concat);
  define_matmul(module, array);
  define_change(module, "cast", [](const DataRef& x, const py::Args& args) {
    return cast(x, dtype_from(unpack(args, "cast", 1, "dtype")[0]));
  });
  define_change(module, "broadcast", [](const DataRef& x, const py::Args& args) {
    return broadcast(x, dims_from(unpack(args, "broadcast", 1, "shape")[0]));
  });
  define_change(module, "unfold", [](const DataRef& x, const py::Args& args) {
    const auto [axis, size, step, dilation] = unpack(args, "unfold", 4, "axis", "size", "step", "dilation");
    const auto along = static_cast<std::int64_t>(axis_from(axis, x->rank()));
    return apply(Opcode::Unfold, {x}, {.ints = {along, py::to_int(size), py::to_int(step), py::to_int(dilation)}});
  });
  define_change(module, "fold", [](const DataRef& x, const py::Args& args) {
    const auto [axis, extent, step, dilation] = unpack(args, "fold", 4, "axis", "extent", "step", "dilation");
    const auto along = static_cast<std::int64_t>(axis_from(axis, x->rank()));
    return apply(Opcode::Fold, {x, Int::from(extent).data()},
                 {.ints = {along, py::to_int(step), py::to_int(dilation)}});
  });
  define_change(module, "nonzero", [](const DataRef& x, const py::Args& args) {
    args.expect("nonzero", 0, 0);
    return apply(Opcode::Nonzero, {reshape(cast(x, DType::Bool), {product(dims_of(x))})});
  });
  module.function("broadcast_shapes", [](const py::Args& args) {
    Dims dims;
    for (const Value& shape : args) dims = broadcast_dims(dims, dims_from(shape));
    return tuple_of(dims);
  });
}

}  // namespace msc::arrays
