// Nests: tensors in tuples, lists and dicts, as the transformations take and give them.
#pragma once

#include "middle/specialize/values/values.h"

namespace msc::specialize {

// The items of a tuple or list, or the values of a dict; nothing for any other value.
std::optional<std::vector<Value>> items_in(const Value& tree);

// These visit in one order. They escape at a Choice, which hides how many tensors there are.
std::vector<Ref<Array>> tensors_in(const Value& tree);
Value map_tensors(const Value& tree, FunctionRef<Value(Array&)> change);

// The tree, with new tensors around these values.
Value with_values(const Value& tree, std::span<const ValueId> values);
ir::Values values_of(std::span<const Ref<Array>> tensors);

// The outputs that can have a gradient, each with the part of `sens` that belongs to it, or ones for None.
struct Seeded {
  std::vector<Value> outputs;
  std::vector<Value> seeds;
};
Seeded seed_outputs(const Value& outputs, const Value& sens);

}  // namespace msc::specialize
