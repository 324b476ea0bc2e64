// Push and Pop. A stack is a prefix of a tape, which grows in place as long as no other stack reaches further.
#pragma once

#include "backend/cpu/function_code.h"

namespace msc::cpu {

void write_push(FunctionCode& code, const ir::Op& op);
void write_pop(FunctionCode& code, const ir::Op& op);

}  // namespace msc::cpu
