#include "backend/cuda/environment.h"

#include <fmt/core.h>

#include <cstdlib>

#include "middle/ir/location.h"

namespace msc::cuda {
namespace {

constexpr const char* kProductVariable = "MSC_CUDA_LARGE_PRODUCT";

std::optional<std::int64_t> whole_number(const char* variable) {
  constexpr std::int64_t kLargest = std::int64_t{1} << 40;
  const char* text = std::getenv(variable);
  if (!text) return std::nullopt;
  char* end = nullptr;
  const std::int64_t number = std::strtoll(text, &end, 10);
  if (*end != '\0' || number < 1 || number > kLargest)
    throw ir::OpError{"ValueError", fmt::format("{} must be a whole number from 1 to 2**40, not '{}'", variable, text)};
  return number;
}

}  // namespace

std::optional<std::int64_t> reserved_mebibytes() { return whole_number(kMemoryVariable); }

std::int64_t large_product() { return whole_number(kProductVariable).value_or(std::int64_t{1} << 22); }

}  // namespace msc::cuda
