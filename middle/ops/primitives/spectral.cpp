#include "middle/ops/primitives/spectral.h"

#include <cmath>
#include <limits>
#include <numeric>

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
  System(Opcode code, Term stacked, const ComplexTerm& change, bool is_complex) : is_complex(is_complex) {
    Builder& b = stacked.builder();
    const ValueId one = b.index(1);
    const ValueId n = column_count(change.either());
    const ValueId m = row_count(change.either());
    const ValueId end_of_v = b.apply(Add, {n, one});
    const ComplexTerm parts = unstacked(stacked, code == Eigh ? end_of_v : b.apply(Add, {end_of_v, m}), is_complex);
    values = rows_of(parts.real, b.index(0), one);
    v = rows_of(parts, one, n);
    if (code == Eigh) {
      const ComplexTerm inverse = adjoint(v);  // Named, so that the IR's order does not depend on the C++ compiler.
      inside = matmul(inverse, matmul(hermitian(change), v));
      return;
    }
    u = rows_of(parts, end_of_v, m);
    const ComplexTerm moved = matmul(change, v);
    inside = matmul(adjoint(u), moved);
    // Where the basis proves square at run time, only rounding errors are left, which a tiny value would magnify.
    const ValueId k = column_count(u.real);
    const auto if_beyond = [&](ValueId rows, const ComplexTerm& rest) {
      return masked(stretched({b, b.apply(Lt, {k, rows})}, rest.real), rest);
    };
    if (m != k) outside_u = if_beyond(m, moved - matmul(u, inside));
    if (n != k) outside_v = if_beyond(n, matmul(adjoint(change), u) - matmul(v, adjoint(inside)));
  }

  Term gaps(Gap gap, Term row) const {
    if (gap == Gap::Value) return row;
    const Term columns = stretched(row, inside.real);
    return gap == Gap::Sum ? columns + transposed(columns) : columns - transposed(columns);
  }

  // Where a gap is zero but for rounding. A numerator that should vanish with it holds rounding errors too, which a
  // gap of a few more epsilons would still magnify, so those are skipped as well.
  Term are_tied(Gap gap, AtTies policy) const {
    if (gap == Gap::Value) return emit(Eq, {values, values.like(0)});
    const double epsilon = values.dtype() == DType::F64 ? kEpsilon : std::numeric_limits<float>::epsilon();
    const Term sizes = emit(Abs, {values});
    Term noise = (policy == AtTies::Skip ? std::pow(epsilon, 0.75) : 2 * epsilon) * gaps(Gap::Sum, sizes);
    if (policy != AtTies::Diverge) noise = noise + 4 * kEpsilon * stretched(total(sizes), inside.real);
    return emit(And, {emit(Le, {emit(Abs, {gaps(gap, values)}), noise}), region(Ne, inside.real)});
  }

  // The change of the vectors, from the reciprocals of the gaps.
  ComplexTerm turning(FunctionRef<Term(Gap)> reciprocals) const {
    const auto over = [&](Gap gap, const ComplexTerm& part) {
      return part ? mul0(part, {stretched(reciprocals(gap), part.either()), {}}) : part;
    };
    if (!u) return matmul(v, over(Gap::Difference, inside));
    // The Hermitian part of the change turns U and V together, and the rest turns them apart. The imaginary part of its
    // diagonal changes the phases of U.
    const ComplexTerm together = over(Gap::Difference, hermitian(inside));
    const ComplexTerm apart = over(Gap::Sum, 0.5 * (inside - adjoint(inside)));
    const ComplexTerm of_v = matmul(v, together - apart);
    ComplexTerm of_u = matmul(u, together + apart);
    if (is_complex) of_u = of_u + rephased(u, over(Gap::Value, {diagonal_as_row(inside.imaginary), {}}).real);
    const ComplexTerm top = of_v + over(Gap::Value, outside_v);
    return stack_rows(top, of_u + over(Gap::Value, outside_u));
  }

  // LAPACK makes the first row of V real, so the phases change to keep it so. An element that is nearly zero would spin
  // its vector so fast that rounding errors showed in what does not depend on the phase.
  ComplexTerm in_phase(const ComplexTerm& turning) const {
    if (!is_complex) return turning;
    Builder& b = values.builder();
    const ComplexTerm first = rows_of(v, b.index(0), b.index(1));
    const Term is_anchor = emit(
        And, {emit(Eq, {first.imaginary, values.like(0)}), emit(Lt, {values.like(1e-4), emit(Abs, {first.real})})});
    const Term drift = rows_of(turning.imaginary, b.index(0), b.index(1));
    const Term rates = select(is_anchor, drift, {}) / select(is_anchor, first.real, values.like(1));
    return turning - rephased(u ? stack_rows(v, u) : v, rates);
  }

  // Every row of a change of the system but the first.
  Term beneath_values(const ComplexTerm& turning) const {
    return is_complex ? stack_rows({turning.real, values.like(0), turning.imaginary}) : turning.real;
  }

  // The change of vectors whose phases grow at a row of rates.
  static ComplexTerm rephased(const ComplexTerm& vectors, Term rates) {
    return mul0({{}, stretched(rates, vectors.real)}, vectors);
  }

  bool is_complex;
  Term values;
  ComplexTerm v;
  ComplexTerm u;       // Zero for Eigh.
  ComplexTerm inside;  // U' change V.
  // What U does not span of `change V`, and V of `change' U`.
  ComplexTerm outside_u;
  ComplexTerm outside_v;
};

// 0 where it is skipped, at every order.
Term reciprocal_unless(Term is_skipped, Term x) { return select(is_skipped, {}, 1 / select(is_skipped, x.like(1), x)); }

// Adds to the change of each vector the multiple of it that keeps its length 1, and its largest element real.
ComplexTerm normalized(const ComplexTerm& change, const ComplexTerm& vectors) {
  const auto dot = [](Term a, Term b) { return stretched(sum(a * b, {row_axis(a)}), a); };
  const Term anchors = select(emit(Eq, {vectors.imaginary, vectors.real.like(0)}), vectors.real, {});
  const ComplexTerm drift{dot(vectors.real, change.real) + dot(vectors.imaginary, change.imaginary),
                          dot(anchors, change.imaginary) / dot(anchors, anchors)};
  return change - mul0(drift, vectors);
}

}  // namespace

// At a tie that is not skipped the vectors turn infinitely fast. mul0 keeps that from the derivatives of the values.
Term jvp_system(const JvpContext& c) {
  const System system(c.code, c.y, tangent(c), c.operands.size() > 1);
  const auto policy = c.attributes.as<AtTies>();
  const bool skips_ties = policy == AtTies::Skip;
  const ComplexTerm turning = system.turning([&](Gap gap) {
    const Term is_tied = system.are_tied(gap, policy);
    const Term gaps = select(is_tied, {}, system.gaps(gap, system.values));
    if (gap == Gap::Value) return skips_ties ? reciprocal_unless(is_tied, gaps) : 1 / gaps;
    return reciprocal_unless(skips_ties ? emit(Or, {is_tied, region(Eq, gaps)}) : region(Eq, gaps), gaps);
  });
  return stack_rows({diagonal_as_row(system.inside.real), system.beneath_values(system.in_phase(turning))});
}

Ties ties_of(Opcode code, Term system, const ComplexTerm& change) {
  const System parts(code, system, change, static_cast<bool>(change.imaginary));
  Ties ties{.tags = cast(column_numbers(parts.values), system.dtype()) + 1};
  const ComplexTerm turning = parts.turning([&](Gap gap) {
    const Term is_tied = parts.are_tied(gap, AtTies::Skip);
    std::vector<std::int64_t> axes(is_tied.rank());
    std::iota(axes.begin(), axes.end(), 0);
    const Term count = emit(Reshape, {sum(cast(is_tied, DType::I64), axes)});
    const Term exist = emit(Ne, {count, count.like(0)});
    ties.exist = ties.exist ? emit(Or, {ties.exist, exist}) : exist;
    const Term is_apart = emit(Not, {is_tied});
    return reciprocal_unless(is_apart, parts.gaps(gap, ties.tags));
  });
  ties.turning = parts.beneath_values(turning);
  return ties;
}

Term jvp_eig(const JvpContext& c) {
  Builder& b = c.builder;
  const ValueId n = column_count(c.y);
  const ValueId one = b.index(1);
  const ValueId half = b.apply(Add, {n, one});
  const ComplexTerm vectors{rows_of(c.y, one, n), rows_of(c.y, b.apply(Add, {half, one}), n)};
  const ComplexTerm turned = solved(vectors, matmul(tangent(c), vectors));

  const auto gaps_from = [&](ValueId row) {
    const Term columns = stretched(rows_of(c.y, row, one), vectors.real);
    return columns - transposed(columns);
  };
  const ComplexTerm gaps{gaps_from(b.index(0)), gaps_from(half)};
  const Term distances = emit(Hypot, {gaps.real, gaps.imaginary});
  const ComplexTerm sizes = operand(c).each([](Term part) { return total(emit(Abs, {part})); });
  const Term noise = 4 * kEpsilon * stretched(sizes.real + sizes.imaginary, distances);
  const Term squares =
      select(region(Eq, distances), distances.like(1),
             select(emit(Le, {distances, noise}), {}, gaps.real * gaps.real + gaps.imaginary * gaps.imaginary));
  const ComplexTerm rotation = mul0(turned, {gaps.real / squares, -gaps.imaginary / squares});
  const ComplexTerm change = normalized(matmul(vectors, rotation), vectors);
  return stack_rows({diagonal_as_row(turned.real), change.real, diagonal_as_row(turned.imaginary), change.imaginary});
}

}  // namespace msc::ir
