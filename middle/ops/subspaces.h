// Lets a function of eigenvectors or singular vectors have a derivative where values repeat.
//
//   u, s, v = svd(a); return u @ v.T          # The nearest rotation, which is smooth at a = I.
//
// Vectors that share a value turn into each other infinitely fast. If the function has a derivative all the same and
// does not depend on the values, it cannot see that turn, and the rule may leave it out. If it does depend on them, as
// u @ diag(s) @ v.T does, the turn is infinity times zero, which no rule can evaluate: the derivative stays NaN.
#pragma once

#include <cstdint>

#include "middle/ir/ir.h"

namespace msc::ir {

// The attribute of an Eigh or Svd whose vectors may keep still within the subspace of a repeated value.
inline constexpr std::int64_t kOnlySubspaces = 1;

// Marks those that are differentiated once, and whose values reach no result of that derivative. A second derivative
// always depends on the values, through the gaps in the first.
void mark_subspace_uses(Module& module);

}  // namespace msc::ir
