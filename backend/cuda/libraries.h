// Opens NVIDIA's libraries at run time, so that one executable works with or without them.
#pragma once

#include <string>

#include "backend/cuda/library_api.h"

namespace msc::cuda {

// Why nothing can run on a GPU.
struct Unavailable {
  std::string reason;
};

template <class Calls>
struct Library : Calls {
  std::string path;
};

// All throw Unavailable. `newest_major` is the newest CUDA that the driver runs.
Library<api::Driver> open_driver();
Library<api::Nvrtc> open_nvrtc(int newest_major);
Library<api::Blas> open_blas(int newest_major);
Library<api::Dnn> open_dnn(int newest_major);
Library<api::Solver> open_solver(int newest_major);
Library<api::Nccl> open_nccl(int newest_major);

}  // namespace msc::cuda
