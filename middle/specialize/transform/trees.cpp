#include "middle/specialize/transform/trees.h"

namespace msc::specialize {

std::optional<std::vector<Value>> children_of(const Value& tree) {
  py::check_native_stack();
  if (const auto* tuple = tree.as<py::Tuple>()) return tuple->items();
  if (const auto* list = tree.as<py::List>()) return list->items();
  const auto* dict = tree.as<py::Dict>();
  if (!dict) return std::nullopt;
  std::vector<Value> values;
  for (const py::Dict::Entry& entry : dict->entries())
    if (entry.key.is_bound()) values.push_back(entry.value);
  return values;
}

std::vector<Ref<Array>> tensors_in(const Value& tree) {
  std::vector<Ref<Array>> tensors;
  map_tensors(tree, [&](Array& tensor) { return tensors.emplace_back(&tensor); });
  return tensors;
}

Value map_children(const Value& node, FunctionRef<Value(const Value&)> change) {
  bool is_key = false;  // A dict's fields are key, value, key, value.
  return map_fields(node, [&](const Value& field) {
    is_key = node.is(Kind::Dict) && !is_key;
    return is_key ? field : change(field);
  });
}

Value map_tensors(const Value& tree, FunctionRef<Value(Array&)> change) {
  if (Array* tensor = as_tensor(tree)) return change(*tensor);
  if (tree.is(Kind::Choice)) py::escape("the type of a transformed function's output depends on a run-time condition");
  if (!children_of(tree)) return tree;
  const Value mapped = map_children(tree, [&](const Value& child) { return map_tensors(child, change); });
  return mapped.identical(tree) ? copy_with(*tree.object(), tree.object()->contents()) : mapped;
}

Value with_values(const Value& tree, std::span<const ValueId> values) {
  return map_tensors(tree,
                     [&](Array& model) { return make_like(model, Trace::current()->data_of(take(values, 1)[0])); });
}

ir::Values values_of(std::span<const Ref<Array>> tensors) {
  ir::Values values;
  for (const Ref<Array>& tensor : tensors) values.push_back(Trace::current()->value_of(*tensor->read()));
  return values;
}

}  // namespace msc::specialize
