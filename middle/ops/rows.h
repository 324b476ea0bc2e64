// The toolkit for writing a row of the table of primitives: each file's share of the table, and the helpers that type
// rules, extent rules, evaluations and rules that emit IR have in common. Private to this layer.
#pragma once

#include <span>

#include "middle/ir/walk.h"
#include "middle/ops/extent.h"
#include "middle/ops/fail.h"
#include "middle/ops/primitive.h"
#include "middle/ops/rules.h"

namespace msc::ir {

// The rows that each file of middle/ops/primitives defines. primitive.cpp gathers them.
using Rows = std::span<const Primitive>;
Rows math_rows();
Rows arithmetic_rows();
Rows logic_rows();
Rows complex_rows();
Rows shape_rows();
Rows window_rows();
Rows index_rows();
Rows reduction_rows();
Rows scan_rows();
Rows matrix_rows();
Rows linalg_rows();
Rows fourier_rows();
Rows sparse_rows();

// Every tensor primitive can run, and either has a derivative or says that it has none.
consteval bool are_complete(Rows rows) {
  for (const Primitive& row : rows) {
    if (!row.type || !row.eval) return false;
    if (row.is(kLinear) ? !row.transpose : !row.jvp && !row.is(kNoTangent)) return false;
  }
  return true;
}

using Operands = std::span<const Operand>;
using Tensors = std::span<Tensor>;
using Rest = Signature::Rest;
using Attribute = Signature::Attribute;
using Rewritten = std::optional<ValueId>;

// Type rules.

Operand describe(const Tensor& tensor);
Operand describe(Opcode user, const ValueInfo& value);  // Throws OpError unless it is a tensor.

void require_domain(Opcode code, DType dtype, int domain);
void require_same_dtype(Opcode code, const Operand& a, const Operand& b);
std::size_t checked_axis(Opcode code, std::int64_t axis, std::size_t rank);

// Makes `extent` the more static of the two. False if they cannot be equal.
constexpr bool unify(std::int64_t& extent, std::int64_t other) {
  if (extent == kSymbolic) extent = other;
  return other == kSymbolic || extent == other;
}
bool unify(Extents& shape, Shape other);

// The shape that int64 scalars spell.
Extents shape_from(Operands extents);

// Whether `extent` elements from `start` lie on an axis of that length.
bool window_fits(std::int64_t start, std::int64_t extent, std::int64_t step, std::int64_t length);

// Evaluation. Narrow types compute in a wider one, so that each loop exists for few types.

constexpr DType compute_dtype(DType dtype) {
  switch (dtype) {
    case DType::I8:
    case DType::I16:
    case DType::U8:
    case DType::U16: return DType::I32;
    case DType::U32: return DType::I64;
    case DType::F16:
    case DType::BF16: return DType::F32;
    default: return dtype;
  }
}

// Calls `visit` with a zero of the type in which `dtype`, one of the domain's, computes.
template <int kDomain, class Visit>
auto visit_compute(DType dtype, Visit visit) {
  dtype = compute_dtype(dtype);
  if constexpr ((kDomain & kBools) != 0) {
    if (dtype == DType::Bool) return visit(bool{});
  }
  if constexpr ((kDomain & kFloats) == 0) {
    if (dtype == DType::I32) return visit(std::int32_t{});
    return dtype == DType::I64 ? visit(std::int64_t{}) : visit(std::uint64_t{});
  } else {
    if constexpr ((kDomain & kIntegers) != 0) {
      if (is_integer(dtype)) return visit_compute<kIntegers>(dtype, visit);
    }
    return dtype == DType::F32 ? visit(float{}) : visit(double{});
  }
}

// Runs a primitive that adds complex numbers, once for the real parts and once for the imaginary ones.
Tensor evaluate_by_parts(Opcode code, Tensors operands, const Attributes& attributes);

// A tensor seen as three axes, around the axes from `first` up to `last`.
struct Split {
  Split(Shape shape, std::size_t first, std::size_t last)
      : outer(count_of(shape.first(first))),
        length(count_of(shape.subspan(first, last - first))),
        inner(count_of(shape.subspan(last))) {}
  Split(Shape shape, std::size_t axis) : Split(shape, axis, axis + 1) {}

  std::int64_t outer;
  std::int64_t length;
  std::int64_t inner;
};

// Rules that emit IR. `rest` is the starts and extents that follow the tensors.

ValueId apply_to(Builder& builder, Opcode code, ValueId x, std::span<const ValueId> rest,
                 const Attributes& attributes = {});
Values prepend(ValueId first, std::span<const ValueId> rest);
Term reshape(Term x, std::span<const ValueId> extents);
Term broadcast(Term x, std::span<const ValueId> extents);
Term swap_axes(Term x, std::size_t a, std::size_t b);
Term slice_axis(Term x, std::size_t axis, ValueId start, ValueId extent, std::int64_t step = 1);
Term flip(Term x, std::size_t axis);
Term delay(Term x, std::size_t axis, double first);  // Moves each element one place on, and puts `first` in front.
Term sum(Term x, std::vector<std::int64_t> axes);

// The batch rule of a primitive that takes the lanes as one more leading axis of every operand.
Term batch_every_operand(const BatchContext& c);

}  // namespace msc::ir
