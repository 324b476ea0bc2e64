// Simplifies tests of a *tag*, the scalar that picks an If's arm. An exit code that each arm sets to a constant becomes
// a `select`, and these rules turn a later test of that code back into the first condition, so that the Ifs can merge:
//
//   code = select c, 1, 0;  stayed = eq code, 0;  if stayed {A} {B}   =>   if c {B} {A}
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "middle/ops/builder.h"

namespace msc::renormalize {

// The value of a constant bool or signed integer scalar.
std::optional<std::int64_t> known_tag(const ir::Function& function, ir::ValueId value);

// The result of a scalar Select or comparison as a constant, a condition or its negation, if it is one.
std::optional<ir::ValueId> thread_tag(ir::Builder& builder, ir::Opcode code, std::span<const ir::ValueId> operands);

// The same choice of arms, made on a simpler tag: when `tag` is k, it runs the original's arm `arms[k]`. One arm means
// that it always runs.
struct Branch {
  ir::ValueId tag;
  std::vector<std::size_t> arms;
};
Branch simplest_branch(ir::Builder& builder, ir::ValueId tag, std::size_t arm_count);

}  // namespace msc::renormalize
