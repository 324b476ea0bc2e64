// The tests that guard an operation. Code only finds that one fails: the runtime then raises what the primitive does.
#pragma once

#include "backend/cpu/function_code.h"

namespace msc::cpu {

void emit_shape_checks(FunctionCode& code, const std::vector<fuse::ShapeCheck>& shape_checks);

// Whether an elementwise primitive takes these scalars, unless it takes all.
std::optional<Value> check_operands(Code& code, ir::Opcode operation, const Values& operands, ir::DType dtype);

}  // namespace msc::cpu
