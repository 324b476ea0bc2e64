// Decides which nodes each stage of a kernel evaluates. A stage is one pass over the reduced axes, and a softmax has
// three. A costly node that a later stage needs again is kept in an array on the stack, and a cheap one is recomputed.
#pragma once

#include <vector>

#include "backend/cpu/schedule.h"

namespace msc::cpu {

enum class Need : std::uint8_t { None, Compute, ComputeAndKeep, Reload };

struct Stages {
  std::vector<std::vector<Need>> needs;    // By stage, then by node.
  std::vector<std::int64_t> kept_strides;  // Of such an array, by axis. It holds whole vectors.
  std::int64_t kept_elements = 0;
};

Stages plan_stages(const fuse::Kernel& kernel, const Schedule& schedule, const ir::Sizes& sizes);

}  // namespace msc::cpu
