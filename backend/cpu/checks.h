// The tests that guard an operation. Code only finds that one fails: the runtime then raises what the primitive does.
#pragma once

#include "backend/cpu/function_code.h"

namespace msc::cpu {

void emit_shape_checks(FunctionCode& code, const std::vector<fuse::ShapeCheck>& shape_checks);

}  // namespace msc::cpu
