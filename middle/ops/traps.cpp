#include "middle/ops/traps.h"

#include <algorithm>

#include "middle/ops/rows.h"

namespace msc::ir {
namespace {

using enum Opcode;

// Where an extent is first known. Equal origins mean equal extents.
struct Origin {
  std::int64_t known = kSymbolic;
  ValueId value{};
  std::optional<std::size_t> axis;  // Without one, `value` is the extent itself.

  bool operator==(const Origin&) const = default;
  bool is_extent() const { return known >= 0 || axis; }  // So not negative.
};

class Tracer {
 public:
  explicit Tracer(const Function& function) : function_(function) {}

  Origin of_scalar(ValueId value) const {
    if (const Tensor& constant = function_[value].constant; constant && constant.int_at(0) >= 0)
      return {constant.int_at(0)};
    if (const Op* dim = producer(function_, value, Dim)) return of_axis(dim->operands[0], dim->attributes.ints[0]);
    return {.value = value};
  }

  Origin of_axis(ValueId value, std::size_t axis) const {
    constexpr int kMaxSteps = 64;
    for (int steps = 0; steps < kMaxSteps; ++steps) {
      const Type* type = function_.type_of(value);
      if (type->shape[axis] != kSymbolic) return {type->shape[axis]};
      const Op* op = producer(function_, value);
      if (!op) break;
      if (primitive(op->code).extent == extent_from_operands) {
        const ValueId extent = op->operands[op->operands.size() - type->rank() + axis];
        const Op* dim = producer(function_, extent, Dim);
        if (!dim) return {.value = extent};
        value = dim->operands[0];
        axis = dim->attributes.ints[0];
      } else if (primitive(op->code).extent == extent_of_first) {
        value = op->operands[0];
      } else {
        break;
      }
    }
    return {.value = value, .axis = axis};
  }

  bool shapes_agree(const Op& op) const {
    for (std::size_t axis = 0; axis < function_.type_of(op.operands[0])->rank(); ++axis) {
      for (const ValueId other : std::span(op.operands).subspan(1))
        if (of_axis(other, axis) != of_axis(op.operands[0], axis)) return false;
    }
    return true;
  }

  bool is_safe_broadcast(const Op& op) const {
    const bool from_scalar = function_.type_of(op.operands[0])->rank() == 0;
    for (std::size_t axis = 0; axis + 1 < op.operands.size(); ++axis) {
      const Origin to = of_scalar(op.operands[axis + 1]);
      const Origin from = from_scalar ? Origin{1} : of_axis(op.operands[0], axis);
      if (from != to && (from != Origin{1} || !to.is_extent())) return false;
    }
    return true;
  }

  bool is_safe_window(const Op& op) const {
    const std::size_t rank = function_.type_of(op.operands[0])->rank();
    const std::size_t starts = primitive(op.code).signature.tensors;
    for (std::size_t axis = 0; axis < rank; ++axis) {
      const std::int64_t step = op.attributes.ints[axis];
      const std::int64_t start = of_scalar(op.operands[starts + axis]).known;
      const Origin length = of_axis(op.operands[0], axis);
      const Origin extent =
          op.code == Slice ? of_scalar(op.operands[starts + rank + axis]) : of_axis(op.operands[1], axis);
      if (start == 0 && step == 1 && extent == length) continue;
      if (start < 0 || extent.known < 0 || !window_fits(start, extent.known, step, length.known)) return false;
    }
    return true;
  }

 private:
  const Function& function_;
};

bool is_nonzero_constant(const Function& function, ValueId value) {
  if (const Op* op = producer(function, value, Broadcast)) value = op->operands[0];
  const Tensor& constant = function[value].constant;
  if (!constant) return false;
  for (std::int64_t i = 0; i < constant.count(); ++i)
    if (constant.int_at(i) == 0) return false;
  return true;
}

}  // namespace

bool may_trap(const Function& function, const Op& op) {
  const Primitive& row = primitive(op.code);
  const Tracer tracer(function);
  if (row.is(kElementwise) && !tracer.shapes_agree(op)) return true;
  if (!row.is(kMayTrap)) return false;
  const auto is_static = [&](ValueId value) { return function.type_of(value)->is_static(); };
  switch (op.code) {
    case FloorDiv:
    case Mod:
      return is_integer(function.type_of(op.results[0])->dtype) && !is_nonzero_constant(function, op.operands[1]);
    case Broadcast: return !tracer.is_safe_broadcast(op);
    case Slice:
    case Update:
    case AddAt: return !tracer.is_safe_window(op);
    case AddExact:
    case SubExact:
    case MulExact:
    case Gather:
    case Scatter:
    case ScatterAdd: return true;
    default:  // The rest depend on shapes alone, which the type rule has checked if they are static.
      return row.is(kEffect) || !std::ranges::all_of(op.operands, is_static) ||
             !std::ranges::all_of(op.results, is_static);
  }
}

}  // namespace msc::ir
