// Chooses how threads share a fused kernel, so that loads coalesce and reductions need no atomics.
#pragma once

#include "middle/fuse/kernel.h"

namespace msc::cuda {

// How an output reaches its result.
enum class Sink : std::uint8_t {
  Store,
  Update,  // Combined with an element that no other point has.
  Total,   // One element. Each thread folds its own points, and the team folds those at the end.
  Column,  // An element for each point of a row. Each lane folds its own, and the team folds those at the end.
  Atomic,
};

struct Arrangement {
  fuse::Kernel kernel;      // The same computation, perhaps with other axes reduced, and in another order.
  std::vector<Sink> sinks;  // By output.

  // For rows of a known, modest length: the threads that share one, and the points that each takes. Else 0.
  std::int64_t lanes = 0;
  std::int64_t steps = 0;
  bool rows_are_adjacent = false;  // The innermost axis in memory is a parallel one.
};

Arrangement arrange(const fuse::Kernel& kernel, fuse::Sizes& sizes);

}  // namespace msc::cuda
