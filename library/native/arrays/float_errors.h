// Notices NumPy's floating-point errors, at the price of one look at the processor's flags for each operation.
#pragma once

#include <span>
#include <string_view>

#include "frontend/objects/protocol.h"

namespace msc::arrays {

// Hands a ufunc or an operator that the program itself applied to numpy/_errors.py, if it may have met an error.
// `where` masks a ufunc's result, and is None for an operator.
void check_floats(std::string_view ufunc, const py::Value& result, const py::Value& where,
                  std::span<const py::Value> operands, bool swapped = false);

}  // namespace msc::arrays
