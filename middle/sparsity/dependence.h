// Finds the elements of a function's first parameter, the *seed*, on which each element of its result may depend. For a
// derivative along the seed, that is the pattern of the Jacobian.
//
// It is an abstract interpretation, whose cost is that of a run times the size of the sets. What is known is computed,
// so a loop over `range(n)` is followed trip by trip. Where a condition is not known, both arms are followed and
// joined, and a loop is followed to a fixed point. It starts knowing no parameter, and asks for those that it needs.
#pragma once

#include "middle/ir/ir.h"
#include "middle/sparsity/values.h"

namespace msc::sparsity {

// The places of a matrix's entries, by rows.
struct Pattern {
  std::int64_t columns = 0;
  std::vector<std::int64_t> starts{0};
  std::vector<std::int32_t> indices;

  std::int64_t rows() const { return std::ssize(starts) - 1; }
  std::span<const std::int32_t> row(std::int64_t i) const {
    return std::span(indices).subspan(starts[i], starts[i + 1] - starts[i]);
  }
};

// The module is bufferized for the reference executor, and has one result, of `rows` elements. With `order` 2 it is
// a quadratic form in the seed, and the pattern is that of the form's matrix.
// Throws a Knowledge if it needs more than `domain` has, and OpError if the function is sure to trap.
Pattern find_pattern(const ir::Module& module, Domain domain, std::vector<Value> arguments, std::int64_t rows);

}  // namespace msc::sparsity
