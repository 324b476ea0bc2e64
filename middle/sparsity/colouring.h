// Plans the passes that compute a sparse Jacobian. Columns that share no row get one *colour*, and one forward pass
// gives them all. Rows that would need many colours are left to reverse passes, and coloured in the same way.
//
//   x x x x x     one reverse pass for the first row
//   x x . . .
//   x . x . .     a forward pass for the first column, and another for all the rest
//   x . . x .
//   x . . . x
#pragma once

#include "middle/sparsity/dependence.h"

namespace msc::sparsity {

enum class Passes : std::uint8_t { Any, Forward, Reverse };

// Vectors, in this order. The results of the forward passes, and then of the reverse ones, are the *compressed* matrix.
enum PlanPart : std::uint8_t {
  kRowStarts,      // int32, as are all but the last two.
  kColumns,        // Of each entry.
  kColumnColours,  // Of each column: the forward pass that seeds it, or -1.
  kRowColours,     // The same for rows and reverse passes.
  kForwardPasses,  // 0, 1, ...
  kReversePasses,
  kRows,    // Of each entry.
  kPlaces,  // Of each entry, in the compressed matrix.
  kPlanParts,
};
using Plan = std::vector<ir::Tensor>;

inline ir::DType dtype_of(PlanPart part) { return part < kRows ? ir::DType::I32 : ir::DType::I64; }

Plan plan_passes(const Pattern& pattern, Passes allowed);

}  // namespace msc::sparsity
