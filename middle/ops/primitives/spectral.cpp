#include "middle/ops/primitives/spectral.h"

#include <cmath>
#include <limits>
#include <numeric>

#include "middle/ops/primitives/matrix_terms.h"

namespace msc::ir {
namespace {

using enum Opcode;

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();  // Decompositions compute in float64.

// What divides a part of the change of the matrix, to give how fast vector j turns toward vector i.
enum class Gap : std::uint8_t {
  Difference,  // values[j] - values[i]
  Sum,         // values[j] + values[i]
  Value,       // values[j], toward what lies outside the span of the vectors.
};

// The result of an Eigh or an Svd, and a change of its matrix in the coordinates of the vectors.
struct System {
  System(Opcode code, Term stacked, Term change) {
    Builder& b = stacked.builder();
    const ValueId one = b.index(1);
    const ValueId n = column_count(change);
    const ValueId m = b.dim(change.value(), row_axis(change));
    values = rows_of(stacked, b.index(0), one);
    v = rows_of(stacked, one, n);
    if (code == Eigh) {
      const Term inverse = transposed(v);  // Named, so that the IR's order does not depend on the C++ compiler.
      inside = matmul(inverse, matmul(symmetric(change), v));
      return;
    }
    u = rows_of(stacked, b.apply(Add, {n, one}), m);
    const Term moved = matmul(change, v);
    inside = matmul(transposed(u), moved);
    // Where the basis proves square at run time, only rounding errors are left, which a tiny value would magnify.
    const ValueId k = column_count(u);
    const auto if_beyond = [&](ValueId rows, Term rest) {
      return select(stretched({b, b.apply(Lt, {k, rows})}, rest), rest, {});
    };
    if (m != k) outside_u = if_beyond(m, moved - matmul(u, inside));
    if (n != k) outside_v = if_beyond(n, matmul(transposed(change), u) - matmul(v, transposed(inside)));
  }

  Term gaps(Gap gap, Term row) const {
    if (gap == Gap::Value) return row;
    const Term columns = stretched(row, inside);
    return gap == Gap::Sum ? columns + transposed(columns) : columns - transposed(columns);
  }

  // Where a gap is zero but for rounding. A numerator that should vanish with it holds rounding errors too, which a
  // gap of a few more epsilons would still magnify, so those are skipped as well.
  Term are_tied(Gap gap, AtTies policy) const {
    if (gap == Gap::Value) return emit(Eq, {values, values.like(0)});
    const double epsilon = values.dtype() == DType::F64 ? kEpsilon : std::numeric_limits<float>::epsilon();
    const Term sizes = emit(Abs, {values});
    Term noise = (policy == AtTies::Skip ? std::pow(epsilon, 0.75) : 2 * epsilon) * gaps(Gap::Sum, sizes);
    if (policy != AtTies::Diverge) noise = noise + 4 * kEpsilon * stretched(total(sizes), inside);
    return emit(And, {emit(Le, {emit(Abs, {gaps(gap, values)}), noise}), region(Ne, inside)});
  }

  // The change of the vectors, from the reciprocals of the gaps.
  Term turning(FunctionRef<Term(Gap)> reciprocals) const {
    if (!u) return matmul(v, mul0(inside, reciprocals(Gap::Difference)));
    // The symmetric part of the change turns U and V together, and the rest turns them apart.
    const Term together = mul0(symmetric(inside), reciprocals(Gap::Difference));
    const Term apart = mul0(0.5 * (inside - transposed(inside)), reciprocals(Gap::Sum));
    const auto away = [&](Term part) { return part ? mul0(part, stretched(reciprocals(Gap::Value), part)) : part; };
    return stack_rows({matmul(v, together - apart) + away(outside_v), matmul(u, together + apart) + away(outside_u)});
  }

  Term values;
  Term v;
  Term u;       // Zero for Eigh.
  Term inside;  // U' change V.
  // What U does not span of `change V`, and V of `change' U`.
  Term outside_u;
  Term outside_v;
};

// 0 where it is skipped, at every order.
Term reciprocal_unless(Term is_skipped, Term x) { return select(is_skipped, {}, 1 / select(is_skipped, x.like(1), x)); }

struct ComplexTerm {
  Term real;
  Term imaginary;
};

ComplexTerm multiplied(Term (*product)(Term, Term), const ComplexTerm& a, const ComplexTerm& b) {
  return {product(a.real, b.real) - product(a.imaginary, b.imaginary),
          product(a.real, b.imaginary) + product(a.imaginary, b.real)};
}

ComplexTerm solved(const ComplexTerm& a, const ComplexTerm& b) {
  const Term blocks = emit(Concat, {stack_rows({a.real, a.imaginary}), stack_rows({-a.imaginary, a.real})}, {},
                           {.ints = {row_axis(a.real) + 1}});
  const Term both = solved(blocks, stack_rows({b.real, b.imaginary}));
  const ValueId n = column_count(a.real);
  return {rows_of(both, both.builder().index(0), n), rows_of(both, n, n)};
}

// Adds to the change of each vector the multiple of it that keeps its length 1, and its largest element real.
ComplexTerm normalized(const ComplexTerm& change, const ComplexTerm& vectors) {
  const auto dot = [](Term a, Term b) { return stretched(sum(a * b, {row_axis(a)}), a); };
  const Term anchors = select(emit(Eq, {vectors.imaginary, vectors.real.like(0)}), vectors.real, {});
  const ComplexTerm drift{dot(vectors.real, change.real) + dot(vectors.imaginary, change.imaginary),
                          dot(anchors, change.imaginary) / dot(anchors, anchors)};
  const ComplexTerm excess = multiplied(mul0, drift, vectors);
  return {change.real - excess.real, change.imaginary - excess.imaginary};
}

}  // namespace

// At a tie that is not skipped the vectors turn infinitely fast. mul0 keeps that from the derivatives of the values.
Term jvp_system(const JvpContext& c) {
  const System system(c.code, c.y, c.dx());
  const auto policy = c.attributes.as<AtTies>();
  const bool skips_ties = policy == AtTies::Skip;
  const Term turning = system.turning([&](Gap gap) {
    const Term is_tied = system.are_tied(gap, policy);
    const Term gaps = select(is_tied, {}, system.gaps(gap, system.values));
    if (gap == Gap::Value) return skips_ties ? reciprocal_unless(is_tied, gaps) : 1 / gaps;
    return reciprocal_unless(skips_ties ? emit(Or, {is_tied, region(Eq, gaps)}) : region(Eq, gaps), gaps);
  });
  return stack_rows({diagonal_as_row(system.inside), turning});
}

Ties ties_of(Opcode code, Term system, Term change) {
  const System parts(code, system, change);
  Ties ties{.tags = cast(column_numbers(parts.values), system.dtype()) + 1};
  ties.turning = parts.turning([&](Gap gap) {
    const Term is_tied = parts.are_tied(gap, AtTies::Skip);
    std::vector<std::int64_t> axes(is_tied.rank());
    std::iota(axes.begin(), axes.end(), 0);
    const Term count = emit(Reshape, {sum(cast(is_tied, DType::I64), axes)});
    const Term exist = emit(Ne, {count, count.like(0)});
    ties.exist = ties.exist ? emit(Or, {ties.exist, exist}) : exist;
    const Term is_apart = emit(Not, {is_tied});
    return reciprocal_unless(is_apart, parts.gaps(gap, ties.tags));
  });
  return ties;
}

Term jvp_eig(const JvpContext& c) {
  Builder& b = c.builder;
  const ValueId n = column_count(c.y);
  const ValueId one = b.index(1);
  const ValueId half = b.apply(Add, {n, one});
  const ComplexTerm vectors{rows_of(c.y, one, n), rows_of(c.y, b.apply(Add, {half, one}), n)};
  const ComplexTerm turned = solved(vectors, {matmul(c.dx(), vectors.real), matmul(c.dx(), vectors.imaginary)});

  const auto gaps_from = [&](ValueId row) {
    const Term columns = stretched(rows_of(c.y, row, one), vectors.real);
    return columns - transposed(columns);
  };
  const ComplexTerm gaps{gaps_from(b.index(0)), gaps_from(half)};
  const Term distances = emit(Hypot, {gaps.real, gaps.imaginary});
  const Term noise = 4 * kEpsilon * stretched(total(emit(Abs, {c.x()})), distances);
  const Term squares =
      select(region(Eq, distances), distances.like(1),
             select(emit(Le, {distances, noise}), {}, gaps.real * gaps.real + gaps.imaginary * gaps.imaginary));
  const ComplexTerm rotation = multiplied(mul0, turned, {gaps.real / squares, -gaps.imaginary / squares});
  const ComplexTerm change = normalized(multiplied(matmul, vectors, rotation), vectors);
  return stack_rows({diagonal_as_row(turned.real), change.real, diagonal_as_row(turned.imaginary), change.imaginary});
}

}  // namespace msc::ir
