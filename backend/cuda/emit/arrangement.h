// Chooses how threads share a fused kernel, so that loads coalesce and reductions need no atomics. A *point* is one
// value of all the kernel's axes, and a *row* is the points that differ only in its reduced axes. The threads that
// share a row are its *lanes*.
#pragma once

#include "middle/fuse/kernel.h"

namespace msc::cuda {

// How an output reaches its result.
enum class Sink : std::uint8_t {
  Store,       // Each point writes an element of its own.
  Update,      // Each point combines its value with an element of its own.
  Total,       // The result is one element. Each thread folds its own points, and the team folds those at the end.
  AcrossRows,  // The result is one row, the fold of all rows. Each lane folds its own, and then the team.
  Atomic,      // Several points may combine with one element.
};

struct Arrangement {
  fuse::Kernel kernel;      // The same computation, perhaps with other axes reduced, and in another order.
  std::vector<Sink> sinks;  // By output.

  // For rows of a known, modest length: the threads that share one, and the points that each takes. Otherwise 0.
  std::int64_t lanes = 0;
  std::int64_t steps = 0;
  bool rows_are_adjacent = false;  // The innermost axis in memory is a parallel one.
};

Arrangement arrange(const fuse::Kernel& kernel, ir::Sizes& sizes);

}  // namespace msc::cuda
