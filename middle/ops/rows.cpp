#include "middle/ops/rows.h"

#include <algorithm>
#include <numeric>

namespace msc::ir {

void require_domain(Opcode code, DType dtype, int domain) {
  if (is_complex(dtype)) return;  // The signature's check has admitted it.
  int kind = kBools;
  if (is_integer(dtype)) kind = kIntegers;
  if (is_float(dtype)) kind = kFloats;
  if ((domain & kind) == 0) fail("TypeError", "'{}' is not defined for {} arrays", name_of(code), name_of(dtype));
}

void require_same_dtype(Opcode code, const Operand& a, const Operand& b) {
  if (a.dtype != b.dtype)
    fail("TypeError", "'{}' needs operands of one dtype, but got {} and {}", name_of(code), name_of(a.dtype),
         name_of(b.dtype));
}

std::size_t checked_axis(Opcode code, std::int64_t axis, std::size_t rank) {
  if (static_cast<std::size_t>(axis) >= rank)
    fail("ValueError", "'{}' got axis {}, which an array of {} dimensions does not have", name_of(code), axis, rank);
  return axis;
}

bool unify(Extents& shape, Shape other) {
  if (shape.size() != other.size()) return false;
  for (std::size_t axis = 0; axis < other.size(); ++axis)
    if (!unify(shape[axis], other[axis])) return false;
  return true;
}

Extents shape_from(Operands extents) {
  Extents shape;
  for (const Operand& extent : extents) {
    if (extent.known && *extent.known < 0) fail("ValueError", "negative dimensions are not allowed");
    shape.push_back(extent.known.value_or(kSymbolic));
  }
  return shape;
}

bool window_fits(std::int64_t start, std::int64_t extent, std::int64_t step, std::int64_t length) {
  if (extent == 0) return true;
  std::int64_t last = 0;
  if (__builtin_mul_overflow(extent - 1, step, &last) || __builtin_add_overflow(last, start, &last)) return false;
  return std::min(start, last) >= 0 && std::max(start, last) < length;
}

ExtentFormula extent_of_first(const Function& /*f*/, const Op& op, std::size_t axis) {
  return extent_of(op.operands[0], axis);
}

ExtentFormula extent_from_operands(const Function& f, const Op& op, std::size_t axis) {
  const std::size_t rank = f.type_of(op.results[0])->rank();
  return {{{op.operands[op.operands.size() - rank + axis]}}};
}

ValueId apply_to(Builder& builder, Opcode code, ValueId x, std::span<const ValueId> rest,
                 const Attributes& attributes) {
  return builder.apply(code, prepend(x, rest), attributes);
}

Values prepend(ValueId first, std::span<const ValueId> rest) {
  Values values(rest.size() + 1, first);
  std::ranges::copy(rest, values.begin() + 1);
  return values;
}

Term reshape(Term x, std::span<const ValueId> extents) { return emit_linear(Opcode::Reshape, x, extents); }

Term broadcast(Term x, std::span<const ValueId> extents) { return emit_linear(Opcode::Broadcast, x, extents); }

Term swap_axes(Term x, std::size_t a, std::size_t b) {
  std::vector<std::int64_t> permutation(x.rank());
  std::iota(permutation.begin(), permutation.end(), 0);
  std::swap(permutation[a], permutation[b]);
  return emit(Opcode::Transpose, {x}, {}, {.ints = permutation});
}

Term slice_axis(Term x, std::size_t axis, ValueId start, ValueId extent, std::int64_t step) {
  Values window(x.rank(), x.builder().index(0));
  for (const ValueId whole : x.extents()) window.push_back(whole);
  std::vector<std::int64_t> steps(x.rank(), 1);
  window[axis] = start;
  window[x.rank() + axis] = extent;
  steps[axis] = step;
  return emit(Opcode::Slice, {x}, window, {.ints = steps});
}

Term flip(Term x, std::size_t axis) {
  Builder& builder = x.builder();
  const ValueId length = builder.dim(x.value(), axis);
  return slice_axis(x, axis, builder.apply(Opcode::Sub, {length, builder.index(1)}), length, -1);
}

Term delay(Term x, std::size_t axis, double first) {
  Builder& builder = x.builder();
  Values extents = x.extents();
  const ValueId length = std::exchange(extents[axis], builder.index(1));
  const Term longer = emit(Opcode::Concat, {filled(builder, x.dtype(), first, extents), x}, {},
                           {.ints = {static_cast<std::int64_t>(axis)}});
  return slice_axis(longer, axis, builder.index(0), length);
}

Term sum(Term x, std::vector<std::int64_t> axes) { return emit_linear(Opcode::Sum, x, {}, {.ints = std::move(axes)}); }

}  // namespace msc::ir
