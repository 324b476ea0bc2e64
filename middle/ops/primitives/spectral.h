// The derivatives of eigensystems and singular systems. Private to this layer.
#pragma once

#include <cstdint>

#include "middle/ops/primitives/complex_terms.h"

namespace msc::ir {

// The attribute of an Eigh or Svd says what its rule does where values are tied. See ties.h.
enum class AtTies : std::uint8_t {
  Diverge,  // Also with no attribute. Tiny values that differ count as distinct, since a change often spares them.
  Skip,     // Leaves out the turning of their vectors.
  DivergeAtNoise,  // Also where they differ only by the rounding of the largest, which a higher order would magnify.
};

Term jvp_system(const JvpContext& c);  // Of Eigh and Svd.
Term jvp_eig(const JvpContext& c);

// What such a rule leaves out, with each gap of zero replaced by the gap between two of `tags`.
struct Ties {
  Term exist;    // A bool scalar.
  Term tags;     // A row of distinct positive numbers, one for each value.
  Term turning;  // The change of the vectors: of every row of the system but the first.
};
Ties ties_of(Opcode code, Term system, const ComplexTerm& change);

}  // namespace msc::ir
