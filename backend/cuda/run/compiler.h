// Compiles emitted CUDA C++ with NVRTC.
#pragma once

#include <string>

#include "backend/cuda/run/library.h"

namespace msc::cuda {

class Compiler : public Library {
 public:
  // A driver runs only what an NVRTC of its own major version, or an older one, has made. Throws OpError.
  explicit Compiler(int driver_major);

  std::string version() const;  // "13.0"

  // The newest compute capability that it knows and that such a device runs (90 for sm_90), or 0.
  int target_for(int capability) const;

  // Machine code; or PTX, for the driver to finish, if the device is newer than NVRTC.
  std::string compile(const std::string& source, int capability) const;
};

}  // namespace msc::cuda
