// Finds out, once for the process, whether the GPU and each optional library can be used.
#include "backend/cuda/environment.h"
#include "backend/cuda/run/vendor.h"

namespace msc::cuda {
namespace {

template <auto Open>
bool opens(const Options& options, const char* fallback) {
  static const bool has_opened = [&] {
    try {
      Open();
      return true;
    } catch (const ir::OpError& error) {
      options.note(fmt::format("{}; {}", error.message, fallback));
      return false;
    }
  }();
  return has_opened;
}

}  // namespace

bool has_blas(const Options& options) { return opens<open_blas>(options, "large products will use a slower kernel"); }
bool has_dnn(const Options& options) { return opens<open_dnn>(options, "convolutions will run as products"); }
bool has_solver(const Options& options) {
  return opens<open_solver>(options, "large matrices will be factored on the CPU");
}
bool has_nccl(const Options& options) { return opens<open_nccl>(options, "collectives will go through the host"); }

std::optional<std::string> why_unavailable() {
  static const std::optional<std::string> reason = []() -> std::optional<std::string> {
    try {
      Gpu::open();
      return std::nullopt;
    } catch (const ir::OpError& error) {
      return error.message;
    }
  }();
  return reason;
}

bool accepts_convolution(const Options& options, std::int64_t multiply_adds) {
  return multiply_adds >= large_product() && (why_unavailable() || has_dnn(options));
}

std::string describe_device() {
  std::string text = Gpu::open().description();
  for (const auto open : {open_blas, open_dnn, open_solver, open_nccl}) {
    try {
      text += fmt::format("\n  {}: {}", open().title(), open().path());
    } catch (const ir::OpError& error) {
      text += "\n  " + error.message;
    }
  }
  return text;
}

}  // namespace msc::cuda
