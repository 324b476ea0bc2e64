// Writes an IR function as native code: its control flow, scalar arithmetic and calls to kernels and the runtime.
#pragma once

#include "backend/cpu/unit.h"

namespace msc::cpu {

Definition emit_function(Unit& unit, const ir::Function& function);

}  // namespace msc::cpu
