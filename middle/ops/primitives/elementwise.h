// The type rule and the loops that elementwise primitives share. Private to this layer.
#pragma once

#include "middle/ops/rows.h"
#include "middle/ops/scalar_code.h"

namespace msc::ir {

// The shape that the operands agree on. Those of rank 0 agree with any.
Extents common_shape(Opcode code, Operands operands);

// The operands have one dtype, from the row's domain, and so has the result.
Form elementwise_type(Opcode code, Operands operands, const Attributes& attributes);

using ElementLoop = void (*)(void* result, const void* const* operands, std::size_t count);

// Runs the loop over the operands, repeating those of rank 0. If `widen`, the loop sees each dtype's compute_dtype.
Tensor run_elementwise(ElementLoop loop, Tensors operands, const Form& result, bool widen = true);

template <auto kFunction, class T>
void element_loop(void* result, const void* const* operands, std::size_t count) {
  const auto* __restrict a = static_cast<const T*>(operands[0]);
  if constexpr (std::is_invocable_v<decltype(kFunction), T>) {
    auto* __restrict out = static_cast<decltype(kFunction(T{}))*>(result);
    for (std::size_t i = 0; i < count; ++i) out[i] = kFunction(a[i]);
  } else {
    const auto* __restrict b = static_cast<const T*>(operands[1]);
    auto* __restrict out = static_cast<decltype(kFunction(T{}, T{}))*>(result);
    for (std::size_t i = 0; i < count; ++i) out[i] = kFunction(a[i], b[i]);
  }
}

template <int kDomain, auto kFunction>
Tensor map_elements(Opcode /*code*/, Tensors operands, const Attributes& /*attributes*/, const Form& result) {
  const ElementLoop loop =
      visit_compute<kDomain>(operands[0].dtype(), []<class T>(T) -> ElementLoop { return element_loop<kFunction, T>; });
  return run_elementwise(loop, operands, result);
}

// Completes a row with what is true of every elementwise primitive.
constexpr Primitive elementwise(Primitive row) {
  row.traits |= kElementwise;
  row.role = Role::Map;
  if (!row.type) row.type = elementwise_type;
  row.extent = extent_of_first;
  return row;
}

// The same for one that applies a function to each element, or to each pair, which gives its signature and `eval`.
template <Domain kDomain, auto kFunction>
constexpr Primitive elementwise(Primitive row) {
  row.signature.tensors = std::is_invocable_v<decltype(kFunction), double> ? 1 : 2;
  row.domain = kDomain;
  row.eval = map_elements<kDomain, kFunction>;
  return elementwise(row);
}

}  // namespace msc::ir
