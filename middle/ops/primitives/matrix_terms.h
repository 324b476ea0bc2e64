// The algebra in which the rules of linear algebra are written. It acts on the last two axes. Private to this layer.
#pragma once

#include "middle/ops/rows.h"
#include "middle/tensor/factor.h"

namespace msc::ir {

inline std::int64_t row_axis(Term x) { return static_cast<std::int64_t>(x.rank()) - 2; }
inline ValueId row_count(Term x) { return x.builder().dim(x.value(), x.rank() - 2); }
inline ValueId column_count(Term x) { return x.builder().dim(x.value(), x.rank() - 1); }
inline Term transposed(Term x) { return x ? swap_axes(x, x.rank() - 2, x.rank() - 1) : x; }
inline Term symmetric(Term x) { return 0.5 * (x + transposed(x)); }
inline Term total(Term x) { return sum(x, {row_axis(x), row_axis(x) + 1}); }
inline Term stretched(Term x, Term like) { return broadcast(x, like.extents()); }
inline Term rows_of(Term x, ValueId start, ValueId count) { return slice_axis(x, row_axis(x), start, count); }
inline Term stack_rows(std::initializer_list<Term> parts) {
  return emit(Opcode::Concat, parts, {}, {.ints = {row_axis(*parts.begin())}});
}

inline Term solved(Term a, Term b, Structure structure = Structure::General) {
  return b ? emit(Opcode::Solve, {a, b}, {}, {.ints = {static_cast<std::int64_t>(structure)}}) : b;
}

// Each element's position along an axis.
inline Term numbers_along(std::size_t axis, Term like) {
  Builder& b = like.builder();
  Values line(like.rank(), b.index(1));
  line[axis] = b.dim(like.value(), axis);
  return stretched(reshape({b, b.apply(Opcode::Iota, {line[axis]})}, line), like);
}
inline Term column_numbers(Term like) { return numbers_along(like.rank() - 1, like); }
inline Term row_numbers(Term like) { return numbers_along(like.rank() - 2, like); }

// Where the column's number compares so with the row's: Lt is below the diagonal.
inline Term region(Opcode comparison, Term like) { return emit(comparison, {column_numbers(like), row_numbers(like)}); }

// What a Solve of this structure reads.
inline Term triangle(Structure structure, Term like) {
  return structure == Structure::Lower ? region(Opcode::Le, like) : emit(Opcode::Not, {region(Opcode::Lt, like)});
}

inline Term diagonal_as_row(Term x) { return x ? sum(select(region(Opcode::Eq, x), x, {}), {row_axis(x)}) : x; }

}  // namespace msc::ir
