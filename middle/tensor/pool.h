// Tensor storage that is kept for reuse when it is released, so that a steady call allocates nothing.
#pragma once

#include <cstdint>

#include "middle/tensor/tensor.h"

namespace msc::runtime {

// One reference to at least `bytes` bytes. Throws OpError (MemoryError). Like tensors, it is for one thread.
ir::Storage* allocate_pooled(std::uint64_t bytes);

// How many times the pool has had to ask the system.
std::int64_t pool_misses();

}  // namespace msc::runtime
