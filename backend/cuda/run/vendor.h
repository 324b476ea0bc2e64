// The libraries that msc can do without: cuBLASLt, cuDNN, cuSOLVER and NCCL. Each has a source file here, which alone
// sees its header.
#pragma once

#include <fmt/core.h>

#include <memory>

#include "backend/cuda/cuda.h"
#include "backend/cuda/emit/library_call.h"
#include "backend/cuda/run/gpu.h"
#include "middle/tensor/factor.h"

namespace msc::cuda {

// Each opens its library the first time, and keeps it until exit. They throw OpError.
const Library& open_blas();
const Library& open_dnn();
const Library& open_solver();
const Library& open_nccl();

// Whether it opens. The first to ask for one that does not is given a note of why, and of what msc does without it.
bool has_blas(const Options& options);
bool has_dnn(const Options& options);
bool has_solver(const Options& options);
bool has_nccl(const Options& options);

// Each puts the work on a stream. Offsets are from `fixed`. They throw OpError.
void multiply(const device::Gemm& gemm, bool tf32, Address fixed, CUstream stream);
void convolve(const Convolution& work, ir::DType dtype, bool tf32, Address fixed, CUstream stream);

std::unique_ptr<ir::Factorizer> make_solver(const Options& options);

// A library whose functions give a `Status`, which is 0 for success.
template <class Status>
class VendorLibrary : public Library {
 public:
  void check(Status status) const {
    if (status != Status{}) throw ir::OpError{"RuntimeError", failure(status)};
  }
  std::string failure(Status status) const {
    return fmt::format("{} failed: {} (status {})", title(), explain(status), static_cast<int>(status));
  }

  template <class T, class... Parameters, class... Arguments>
  std::shared_ptr<T> make_descriptor(Status (*destroy)(T*), Status (*create)(T**, Parameters...),
                                     Arguments... arguments) const {
    T* made = nullptr;
    check(create(&made, arguments...));
    return {made, destroy};
  }

 protected:
  explicit VendorLibrary(const LibraryNames& names) : Library(names, Gpu::open().major()) {}
  virtual ~VendorLibrary() = default;
  virtual const char* explain(Status /*status*/) const { return "an error"; }

  template <class Handle>
  Handle start(Status (*create)(Handle*)) const {
    Handle handle = nullptr;
    if (const Status status = create(&handle); status != Status{}) throw unavailable(failure(status));
    return handle;
  }
};

template <class T>
const T& opened() {
  static const T& library = *new T;
  return library;
}

template <class T = void>
T* as_pointer(Address address) {
  return reinterpret_cast<T*>(address);
}

// The address of a 0 or a 1, as cuBLASLt and cuDNN take their scale factors.
inline const void* scale_factor(bool is_one, bool is_double) {
  static constexpr float kSingles[] = {0, 1};
  static constexpr double kDoubles[] = {0, 1};
  return is_double ? static_cast<const void*>(&kDoubles[is_one]) : &kSingles[is_one];
}

}  // namespace msc::cuda
