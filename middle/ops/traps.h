// When an operation fails at run time: the conditions that it puts on its operands, less those that Sizes proves.
#pragma once

#include <vector>

#include "middle/ops/sizes.h"

namespace msc::ir {

// A condition on run-time extents. If it does not hold, `op` traps.
struct ShapeCheck {
  enum class Kind : std::uint8_t {
    Equal,      // left == right
    AtMost,     // left <= right
    Stretches,  // left == right or left == 1
    Window,     // `right` elements from `left`, `step` apart, lie within 0..limit-1; `right` is not negative.
  };

  Kind kind;
  OpId op;
  SizeId left;
  SizeId right;
  SizeId limit = kZero;
  std::int64_t step = 0;
};

// The unproven conditions of a primitive that a kernel can hold, or of any Concat.
std::vector<ShapeCheck> shape_checks(const Op& op, Sizes& sizes);

// Whether an element of the operands may break the row's `precondition`, by an overflow or a division by zero.
bool may_trap_on_element(const Op& op, Sizes& sizes);

// Whether the operation itself, its regions and callee aside, can fail at run time for a reason other than memory.
bool may_trap(const Op& op, Sizes& sizes);

}  // namespace msc::ir
