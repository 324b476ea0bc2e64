// The derivatives of eigensystems and singular systems. Private to this layer.
#pragma once

#include <cstdint>

#include "middle/ops/rules.h"

namespace msc::ir {

// The attribute of an Eigh or Svd whose rule leaves out the turning of vectors with tied values. See ties.h.
inline constexpr std::int64_t kSkipsTies = 1;

Term jvp_system(const JvpContext& c);  // Of Eigh and Svd.
Term jvp_eig(const JvpContext& c);

// What such a rule leaves out, with each gap of zero replaced by the gap between two of `tags`.
struct Ties {
  Term exist;    // A bool scalar.
  Term tags;     // A row of distinct positive numbers, one for each value.
  Term turning;  // The change of the vectors, in their rows of the system.
};
Ties ties_of(Opcode code, Term system, Term change);

}  // namespace msc::ir
