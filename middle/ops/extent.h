// How a primitive's row states a symbolic extent of its result. Builder::dim turns the statement into IR, and Sizes
// reasons about it without emitting any.
#pragma once

#include <optional>
#include <vector>

#include "middle/ir/ir.h"

namespace msc::ir {

// An int64 that an operation is given: the extent of an axis of `value`, or without an axis the scalar `value` itself.
struct ExtentSource {
  ValueId value;
  std::optional<std::size_t> axis;
};

// (sources + before) / divisor + after. The dividend is not negative unless the operation traps.
struct ExtentFormula {
  std::vector<ExtentSource> sources;
  Opcode combiner = Opcode::Add;  // Of several sources: Add or Min.
  std::int64_t before = 0;
  std::int64_t divisor = 1;
  std::int64_t after = 0;
};

inline ExtentFormula extent_of(ValueId tensor, std::size_t axis) { return {{{tensor, axis}}}; }

// The two commonest rules: operand 0 has the extent too, or the last operands are the result's extents.
ExtentFormula extent_of_first(const Function& f, const Op& op, std::size_t axis);
ExtentFormula extent_from_operands(const Function& f, const Op& op, std::size_t axis);

}  // namespace msc::ir
