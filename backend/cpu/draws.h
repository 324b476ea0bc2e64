// A Draw as a direct call of its sampler, which writes to registers or to a new buffer.
#pragma once

#include "backend/cpu/function_code.h"

namespace msc::cpu {

// Whether the verifier has checked all of the draw's shapes, as write_draw needs.
bool has_static_shapes(const ir::Function& function, const ir::Op& draw);

void write_draw(FunctionCode& code, const ir::Op& draw);

}  // namespace msc::cpu
