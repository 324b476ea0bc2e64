// The CUDA back end: a whole module, control flow included, becomes one kernel. docs/cuda.md describes it.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "middle/ir/executor.h"

namespace msc::cuda {

// Both take a module that has been through fuse::fuse. Emitting needs no GPU and no CUDA library.
std::unique_ptr<ir::Program> compile(const ir::Module& module);
std::string emit_text(const ir::Module& module);

// Why `compile` cannot work on this machine; nothing if it can.
std::optional<std::string> why_unavailable();

// What was found of the driver, the device and NVRTC, for `msc devices`.
std::string describe_device();

}  // namespace msc::cuda
