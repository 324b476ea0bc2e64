// The primitive of sparse linear algebra. It computes in float64.
#include <algorithm>
#include <list>

#include "middle/ops/rows.h"
#include "middle/tensor/sparse_lu.h"

namespace msc::ir {
namespace {

using enum Opcode;

enum Position : std::uint8_t { kEntries, kRowsOf, kColumnsOf, kRightSide };

bool is_transposed(const Attributes& attributes) { return attributes.ints[0] != 0; }

Form solve_type(Opcode code, Operands x, const Attributes& /*attributes*/) {
  require_domain(code, x[kEntries].dtype, kFloats);
  require_same_dtype(code, x[kEntries], x[kRightSide]);
  Extents shape = x[kEntries].shape;
  for (const Operand& indices : x.subspan(kRowsOf, 2))
    if (indices.dtype != DType::I64 || shape.size() != 1 || !unify(shape, indices.shape))
      fail("ValueError", "'sparse_solve' needs an int64 row and column for each entry");
  if (x[kRightSide].shape.size() != 2) fail("ValueError", "the right-hand side of 'sparse_solve' must be a matrix");
  return {x[kRightSide].dtype, x[kRightSide].shape};
}

SparseLu::Indices checked_indices(const Tensor& indices, std::int64_t order) {
  const SparseLu::Indices all(indices.data<std::int64_t>(), indices.count());
  for (const std::int64_t index : all)
    if (index < 0 || index >= order)
      fail("ValueError", "index {} is out of bounds for a matrix of order {}", index, order);
  return all;
}

// Time steps, and the derivatives of a solution, solve with the same matrices again and again. So the last few are
// kept, while they are small. A Newton step has new entries, and takes over the elimination order of an earlier one.
const SparseLu& factors_of(Tensors x, std::int64_t order) {
  constexpr std::size_t kMostMatrices = 4;
  constexpr std::size_t kMostSpareNumbers = std::size_t{1} << 23;
  static thread_local std::list<SparseLu> kept;
  if (order > INT32_MAX) fail("MemoryError", "a sparse matrix of order {} is too large to factor", order);
  const SparseLu::Indices rows = checked_indices(x[kRowsOf], order), columns = checked_indices(x[kColumnsOf], order);
  const Tensor wide = x[kEntries].cast(DType::F64);
  const std::span entries(wide.data<double>(), rows.size());
  const auto has_pattern = [&](const SparseLu& lu) { return lu.has_pattern(order, rows, columns); };
  auto found =
      std::ranges::find_if(kept, [&](const SparseLu& lu) { return lu.has_factored(entries) && has_pattern(lu); });
  if (found == kept.end()) {
    const auto is_full = [&] {
      std::size_t numbers = 0;
      for (const SparseLu& lu : kept) numbers += lu.size();
      return kept.size() >= kMostMatrices || numbers > kMostSpareNumbers;
    };
    while (is_full() && !has_pattern(kept.back())) kept.pop_back();
    if (const auto like = std::ranges::find_if(kept, has_pattern); !is_full())
      kept.push_back(like == kept.end() ? SparseLu(order, rows, columns) : *like);
    found = std::prev(kept.end());
    found->factor(entries);
  }
  kept.splice(kept.begin(), kept, found);
  return kept.front();
}

Tensor eval_solve(Opcode /*code*/, Tensors x, const Attributes& attributes, const Form& result) {
  const std::int64_t order = result.shape[0];
  const SparseLu& factors = factors_of(x, order);
  const Attributes swapped{.ints = {1, 0}};
  Tensor columns = evaluate(Transpose, {x[kRightSide].cast(DType::F64)}, swapped);
  for (std::int64_t i = 0; i < result.shape[1]; ++i)
    factors.solve({columns.mutable_data<double>() + i * order, static_cast<std::size_t>(order)},
                  is_transposed(attributes));
  return evaluate(Transpose, {columns}, swapped).cast(result.dtype);
}

template <class Context>
Term solved(Context& c, Term b, bool transposes) {
  if (!b) return b;
  return emit(SparseSolve, {c.x(kEntries), c.x(kRowsOf), c.x(kColumnsOf), b}, {}, {.ints = {transposes ? 1 : 0}});
}

Term jvp_solve(const JvpContext& c) {
  const bool transposes = is_transposed(c.attributes);
  Term da_y;
  if (const Term da = c.dx(kEntries)) {
    const Term picked = emit(Gather, {c.y, c.x(transposes ? kRowsOf : kColumnsOf)});
    const Term scales = broadcast(reshape(da, Values{picked.extents()[0], c.builder.index(1)}), picked.extents());
    da_y = emit(ScatterAdd, {c.y.like(0), c.x(transposes ? kColumnsOf : kRowsOf), scales * picked});
  }
  return solved(c, c.dx(kRightSide) - da_y, transposes);
}

// Lanes that share the matrix are more columns of the right-hand side.
Term batch_solve(const BatchContext& c) {
  if (c.batched[kEntries] || c.batched[kRowsOf] || c.batched[kColumnsOf]) return {};
  const Term by_row = swap_axes(c.x(kRightSide), 0, 1);
  const Values extents = by_row.extents();
  const Term wide = reshape(by_row, Values{extents[0], c.builder.apply(Mul, {extents[1], extents[2]})});
  return swap_axes(reshape(solved(c, wide, is_transposed(c.attributes)), extents), 0, 1);
}

constexpr Primitive kRows[] = {{
    .code = SparseSolve,
    .name = "sparse_solve",
    .traits = kMayTrap,
    .signature = {4, Rest::None, Attribute::Int},
    .type = solve_type,
    .eval = eval_solve,
    .extent = [](const Function&, const Op& op, std::size_t axis) { return extent_of(op.operands[kRightSide], axis); },
    .jvp = jvp_solve,
    .transpose = [](TransposeContext& c) { c.add(kRightSide, solved(c, c.dy, !is_transposed(c.attributes))); },
    .batch = batch_solve,
}};
static_assert(are_complete(kRows));

}  // namespace

Rows sparse_rows() { return kRows; }

}  // namespace msc::ir
