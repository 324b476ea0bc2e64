// Trees of tensors, which JAX calls pytrees. The nodes are tuples, lists and dicts, and any other value is a leaf.
// Transformations take and give trees, and work on the flat list of the tensors in them.
#pragma once

#include "middle/specialize/values/values.h"

namespace msc::specialize {

// The items of a tuple or list, or the values of a dict; nothing for any other value.
std::optional<std::vector<Value>> children_of(const Value& tree);
// The node with `change` applied to each of those: a copy, unless none changed.
Value map_children(const Value& node, FunctionRef<Value(const Value&)> change);

// These visit in one order. They escape at a Choice, which hides how many tensors there are.
std::vector<Ref<Array>> tensors_in(const Value& tree);
Value map_tensors(const Value& tree, FunctionRef<Value(Array&)> change);  // Copies every node.

// The tree, with new tensors around these values.
Value with_values(const Value& tree, std::span<const ValueId> values);
ir::Values values_of(std::span<const Ref<Array>> tensors);
inline ir::Values values_in(const Value& tree) { return values_of(tensors_in(tree)); }

}  // namespace msc::specialize
