// grad, jvp, vjp, vmap and custom gradients of Python functions. Each runs the function once, in a TransformScope, and
// appends an operation with that region. Nothing is differentiated here: the grad stage expands the operations, so it
// sees a whole nest of them at once. The library's _msc.pyi describes the arguments and results.
#pragma once

#include "middle/specialize/transform/scope.h"

namespace msc::specialize {

Value gradient(const Value& fn, const Value& inputs, const Value& weights, const Value& sens, const Value& only_used);
Value jvp(const Value& fn, const Value& arguments, const Value& directions);
Value vjp(const Value& fn, const Value& inputs, const Value& weights);
Value linearize(const Value& fn, const Value& inputs);
Value vmap(const Value& fn, const Value& arguments);
Value custom(const Value& forward, const Value& backward, const Value& inputs, const Value& weights);
Value custom_jvp(const Value& function, const Value& rule, const Value& inputs);
Value custom_vjp(const Value& function, const Value& forward, const Value& backward, const Value& inputs);
Value zeros_like_result(const Value& function);

// What their files share.

// The inputs and weights of a gradient. A weight that is named twice is one argument of the region.
class Wrt {
 public:
  Wrt(const Value& inputs, const Value& weights);

  // Calls fn(*inputs) with the scope's arguments in their place.
  Value call(TransformScope& scope, const Value& fn) const;
  // Given one gradient for each argument of the region, the inputs' and the weights'.
  std::pair<Value, Value> split(std::span<const ValueId> gradients) const;

 private:
  Value inputs_;
  Value weights_;
  std::vector<Ref<Array>> distinct_weights_;
};

// Appends the Grad of a region whose yields start with the outputs and their seeds. Its results start with `aux`.
ir::Values append_grad(ir::Values operands, ir::Region region, std::size_t outputs, std::vector<const ir::Type*> aux);

// Appends the Jvp of a region whose yields start with `outputs`. Its results are `aux`, then the outputs' tangents.
ir::Values append_jvp(ir::Values operands, const ir::Values& tangents, ir::Region region, const ir::Values& outputs,
                      std::vector<const ir::Type*> aux);

// Tells the builder that each value has the shape of its model.
void assume_same_shapes(std::span<const ValueId> values, std::span<const ValueId> models);

inline Value call_with(const Value& function, std::span<const Value> arguments) {
  return py::call(function, py::Args{arguments.data(), arguments.size()});
}

}  // namespace msc::specialize
