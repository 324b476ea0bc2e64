// The tests that guard an operation. Compiled code only detects a failure, and the runtime then raises its error.
#pragma once

#include "backend/cpu/function_code.h"

namespace msc::cpu {

void emit_shape_checks(FunctionCode& code, const std::vector<ir::ShapeCheck>& shape_checks);

}  // namespace msc::cpu
