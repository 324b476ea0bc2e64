// Tells how a function's results depend on some of its parameters. Forward mode asks it of a `bprop` and its
// cotangents.
#pragma once

#include "middle/ir/ir.h"

namespace msc::grad {

enum class Linearity : std::uint8_t {
  Linear,     // By its form, as in `dy * cos(x)`.
  Piecewise,  // Linear but for constant terms and selections, as in `where(isnan(dy), 0, dy)` or a clip.
  Unknown,    // Its derivative need not describe it, as in `round(dy * 1e9) / 1e9`.
  Branching,  // Even its path depends on them, as when a loop runs until a residual is small.
};

// `parameters` belong to `root`. A stop_gradient of them in `root` is taken out, since only the values count.
Linearity classify(const ir::Module& module, ir::Function& root, const ir::Values& parameters);

}  // namespace msc::grad
