#include "backend/cuda/vendor.h"

#include <fmt/core.h>

#include "backend/cuda/cuda.h"

namespace msc::cuda {
namespace {

template <class Calls>
const Vendor<Calls>* start(const char* title, Library<Calls> (*open)(int), api::Result (*Calls::*create)(api::Handle*),
                           const char* without) {
  try {
    auto vendor = std::make_unique<Vendor<Calls>>(Vendor<Calls>{open(Gpu::open().major()), title});
    const api::Result status = create ? ((*vendor).*create)(&vendor->handle) : api::kSuccess;
    if (status != api::kSuccess) throw Unavailable{vendor->failure(status)};
    return vendor.release();  // It lasts until exit.
  } catch (const Unavailable& unavailable) {
    settings().note(fmt::format("{}; {}", unavailable.reason, without));
    return nullptr;
  }
}

template <class Calls>
std::string describe(const char* title, Library<Calls> (*open)(int)) {
  try {
    return fmt::format("\n  {}: {}", title, open(Gpu::open().major()).path);
  } catch (const Unavailable& unavailable) {
    return "\n  " + unavailable.reason;
  }
}

}  // namespace

const Vendor<api::Blas>* blas() {
  static const auto* vendor =
      start("cuBLASLt", open_blas, &api::Blas::cublasLtCreate, "large products will use a slower kernel");
  return vendor;
}

// cuDNN opens cuBLASLt by name, and ends the process if it cannot.
const Vendor<api::Dnn>* dnn() {
  static const auto* vendor =
      blas() ? start("cuDNN", open_dnn, &api::Dnn::cudnnCreate, "convolutions will run as products") : nullptr;
  return vendor;
}

const Vendor<api::Solver>* dense_solver() {
  static const auto* vendor =
      start("cuSOLVER", open_solver, &api::Solver::cusolverDnCreate, "large matrices will be factored on the CPU");
  return vendor;
}

const Vendor<api::Nccl>* nccl() {
  static const auto* vendor = start<api::Nccl>("NCCL", open_nccl, nullptr, "collectives will go through the host");
  return vendor;
}

std::string describe_libraries() {
  return describe("cuBLASLt", open_blas) + describe("cuDNN", open_dnn) + describe("cuSOLVER", open_solver) +
         describe("NCCL", open_nccl);
}

}  // namespace msc::cuda
