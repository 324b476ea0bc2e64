// The CPU back end: compiles a whole module, control flow included, to native code for this machine.
#pragma once

#include <memory>
#include <string>

#include "middle/ir/executor.h"

namespace msc::cpu {

// Both take a module that is fused, and bufferized for Target::Cpu.
std::unique_ptr<ir::Program> compile(const ir::Module& module);
std::string emit_text(const ir::Module& module);  // The LLVM IR.

}  // namespace msc::cpu
