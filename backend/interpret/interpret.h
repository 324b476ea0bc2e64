// The reference executor: runs IR one operation at a time, on the typed loops that eager mode uses.
#pragma once

#include <memory>

#include "middle/ir/executor.h"

namespace msc::interpret {

// Takes a module that has no kernels, and is bufferized for Target::Reference.
std::unique_ptr<ir::Program> load(ir::Module module);

}  // namespace msc::interpret
