#include "backend/cuda/cuda.h"

#include "backend/cuda/environment.h"
#include "backend/cuda/vendor.h"

namespace msc::cuda {

Settings& settings() {
  static Settings instance;
  return instance;
}

std::optional<std::string> why_unavailable() {
  static const std::optional<std::string> reason = []() -> std::optional<std::string> {
    try {
      Gpu::open();
      return std::nullopt;
    } catch (const Unavailable& unavailable) {
      return unavailable.reason;
    } catch (const ir::OpError& error) {
      return error.message;
    }
  }();
  return reason;
}

bool accepts_convolution(std::int64_t multiply_adds) {
  return multiply_adds >= large_product() && (why_unavailable() || dnn());
}

std::string describe_device() {
  const std::optional<std::string> reason = why_unavailable();
  return reason ? "not available: " + *reason : Gpu::open().description() + describe_libraries();
}

}  // namespace msc::cuda
