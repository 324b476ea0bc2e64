// Proves that rows never mix: that row i of each output depends only on row i of the inputs. One forward direction
// then serves the same column of every row.
#pragma once

#include "middle/grad/requests.h"

namespace msc::grad {

// For each value, the axis along which its rows lie, or none if it does not vary.
using RowAxes = std::vector<std::optional<std::size_t>>;

// The row axes of what a Grad's function yields, if the inputs' rows lie along axis 0 and never mix.
std::optional<RowAxes> row_axes(const ir::Module& module, const ir::Function& callee, const Gradient& request);

}  // namespace msc::grad
