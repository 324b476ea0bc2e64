// The environment variables that tune the CUDA back end. Each throws OpError (ValueError) for a bad value.
#pragma once

#include <cstdint>
#include <optional>

namespace msc::cuda {

inline constexpr const char* kMemoryVariable = "MSC_CUDA_MEMORY_MB";

std::optional<std::int64_t> reserved_mebibytes();

// The fewest multiply-adds that are worth a library call.
std::int64_t large_product();

}  // namespace msc::cuda
