// Opens NVIDIA's libraries at run time, so that one executable works with or without them.
#pragma once

#include <string>

#include "backend/cuda/api.h"

namespace msc::cuda {

// Why nothing can run on a GPU.
struct Unavailable {
  std::string reason;
};

template <class Calls>
struct Library : Calls {
  std::string path;
};

// Both throw Unavailable.
Library<api::Driver> open_driver();
Library<api::Nvrtc> open_nvrtc(int newest_major);

}  // namespace msc::cuda
