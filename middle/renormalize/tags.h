// Algebra on branch tags. An exit code that an If sets to a constant in each arm becomes `select(c, 1, 0)`, and
// these rules turn a later test of the code back into c, so that the two Ifs can merge.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "middle/ops/builder.h"

namespace msc::renormalize {

// The value of a constant bool or integer scalar.
std::optional<std::int64_t> known_tag(const ir::Function& function, ir::ValueId value);

// The result of a scalar Select or comparison as a constant, a condition or its negation, if it is one.
std::optional<ir::ValueId> thread_tag(ir::Builder& builder, ir::Opcode code, std::span<const ir::ValueId> operands);

// An If in other terms: when `tag` is k, it runs the original's arm `arms[k]`. One arm means that it always runs.
struct Branch {
  ir::ValueId tag;
  std::vector<std::size_t> arms;
};
Branch simplest_branch(ir::Builder& builder, ir::ValueId tag, std::size_t arm_count);

}  // namespace msc::renormalize
