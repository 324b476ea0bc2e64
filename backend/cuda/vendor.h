// NVIDIA's libraries, ready for use. Each is opened when it is first asked for. One that cannot be had is null, and
// the user gets a note of why and of what msc does without it.
#pragma once

#include <memory>

#include "backend/cuda/gpu.h"

namespace msc::cuda {

template <class Calls>
struct Vendor : Library<Calls> {
  const char* title;
  api::Handle handle = nullptr;

  // Throws OpError.
  void check(api::Result status) const {
    if (status != api::kSuccess) throw ir::OpError{"RuntimeError", failure(status)};
  }
  std::string failure(api::Result status) const {
    return std::string(title) + " failed: " + this->explain(status) + " (status " + std::to_string(status) + ")";
  }

  using Descriptor = std::unique_ptr<api::Opaque, api::Result (*)(api::Handle)>;

  template <class... Parameters, class... Arguments>
  Descriptor make(api::Result (*destroy)(api::Handle), api::Result (*create)(api::Handle*, Parameters...),
                  Arguments... arguments) const {
    api::Handle made = nullptr;
    check(create(&made, arguments...));
    return {made, destroy};
  }
};

const Vendor<api::Blas>* blas();
const Vendor<api::Dnn>* dnn();
const Vendor<api::Solver>* dense_solver();
const Vendor<api::Nccl>* nccl();

// A line for each, with its path or why it is missing.
std::string describe_libraries();

template <class T = void>
T* as_pointer(Address address) {
  return reinterpret_cast<T*>(address);
}

}  // namespace msc::cuda
