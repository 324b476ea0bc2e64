// Decides how a kernel's loops run on the CPU: their order, the axis that fills vectors, and the one that threads
// share.
#pragma once

#include <optional>
#include <vector>

#include "middle/fuse/kernel.h"

namespace msc::cpu {

constexpr fuse::AxisSet axis_bit(std::size_t axis) { return fuse::AxisSet{1} << axis; }

struct Schedule {
  std::vector<std::size_t> order;  // Outermost first. The parallel axes precede the reduced ones.
  std::optional<std::size_t> vector_axis;
  int lanes = 1;

  std::optional<std::size_t> chunk_axis;  // None if the kernel is too small to share.
  std::int64_t cost = 1;                  // Of one point, in vector instructions.

  // By result.
  std::vector<bool> partial;      // Each chunk folds into a copy of its own, and the copies are combined afterwards.
  std::vector<bool> accumulated;  // It is folded into in memory, so it must start as the identity.
  std::vector<bool> wide;         // A float32 sum that takes so many terms in memory that it is kept there in float64.

  std::int64_t step_of(std::size_t axis) const { return axis == vector_axis ? lanes : 1; }
};

Schedule schedule_kernel(const fuse::Kernel& kernel, ir::Sizes& sizes);

fuse::AxisSet varying_axes(const fuse::IndexMap& map);

// Rewrites a product as ordinary nodes: loads, a multiplication and a reduction.
fuse::Kernel expand_product(fuse::Kernel kernel);

}  // namespace msc::cpu
