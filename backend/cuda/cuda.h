// The CUDA back end: a whole module, control flow included, becomes one kernel. emit/ writes its source, which begins
// with the text of device/, and run/ compiles and launches it. docs/cuda.md describes it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "middle/ir/executor.h"
#include "middle/tensor/collectives.h"

namespace msc::cuda {

struct Options {
  bool host_driven = false;                      // No graphs, and a launch for each job: the reference for the others.
  bool tf32 = false;                             // Libraries may round float32 factors to TF32.
  std::function<void(const std::string&)> note;  // Shows one line to the user.
};

// Both take what the pipeline has made for this target. Emitting needs no GPU and no CUDA library.
std::unique_ptr<ir::Program> compile(const ir::Module& module, const Options& options);
std::string emit_text(const ir::Module& module);

// Whether cuDNN should compute a convolution of this size. Where there is no GPU, it is taken to be installed.
bool accepts_convolution(const Options& options, std::int64_t multiply_adds);

ir::DeviceCollectives collectives(const Options& options);

// Why `compile` cannot work on this machine; nothing if it can.
std::optional<std::string> why_unavailable();

// What was found of the driver, the device and the libraries, for `msc devices`. The GPU must be available.
std::string describe_device();

}  // namespace msc::cuda
