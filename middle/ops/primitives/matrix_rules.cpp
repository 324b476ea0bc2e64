#include "middle/ops/primitives/matrix_rules.h"

#include "middle/ops/primitives/complex_terms.h"

namespace msc::ir {
namespace {

using enum Opcode;

// `x`, with these extents in place of its last two.
Values with_last(Term x, std::initializer_list<ValueId> last) {
  Values extents = x.extents();
  extents.resize(x.rank() - 2);
  extents.insert(extents.end(), last);
  return extents;
}

// The matrix that a SolveBanded with these attributes inverts, times `x`. Each diagonal meets a shifted `x`.
Term band_product(Term band, Term x, const Attributes& attributes) {
  Builder& b = x.builder();
  const std::int64_t axis = row_axis(x);
  const std::int64_t lower = attributes.ints[1];
  const std::int64_t upper = attributes.ints[2];
  const ValueId one = b.index(1);
  const ValueId diagonals = b.index(lower + upper + 1);
  const ValueId n = row_count(x);
  const ValueId columns = column_count(x);
  const Values extents = with_last(x, {diagonals, n, columns});
  const Term weights = broadcast(reshape(band, with_last(x, {diagonals, n, one})), extents);
  if (attributes.as<BandUse>() != BandUse::Transposed) {
    const Term terms = weights * broadcast(reshape(x, with_last(x, {one, n, columns})), extents);
    const Term sums = emit(Fold, {terms}, Values{b.apply(Add, {n, b.index(lower + upper)})}, {.ints = {axis, 1, 1}});
    return rows_of(sums, b.index(upper), n);
  }
  const auto zeros = [&](std::int64_t rows) { return filled(b, x.dtype(), 0, with_last(x, {b.index(rows), columns})); };
  const Term shifted =
      emit(Unfold, {stack_rows({zeros(upper), x, zeros(lower)})}, {}, {.ints = {axis, lower + upper + 1, 1, 1}});
  return reshape(sum(weights * shifted, {axis}), x.extents());
}

// The stacked solution. If `a` is complex, so is `b`.
Term sylvester(const ComplexTerm& a, const ComplexTerm& b, const ComplexTerm& c) {
  if (!a.imaginary) return emit(Sylvester, {a.real, b.real, c.real});
  const ComplexTerm side = dense(c);
  return emit(Sylvester, {a.real, b.real, side.real, a.imaginary, b.imaginary, side.imaginary});
}

ComplexTerm columns_of(const ComplexTerm& x, ValueId start, ValueId count) {
  return x.each([&](Term part) { return slice_axis(part, part.rank() - 1, start, count); });
}

// 1 on the diagonal of a matrix of any shape.
Term ones_on_diagonal(Term like) { return cast(region(Eq, like), like.dtype()); }

}  // namespace

Term jvp_solve(const JvpContext& c) {
  const auto structure = c.attributes.as<Structure>();
  Term da = c.dx(0);
  if (da && structure != Structure::General) da = select(triangle(structure, da), da, {});
  return solved(c.x(), c.dx(1) - matmul(da, c.y), structure);
}

void transpose_solve(TransposeContext& c) {
  constexpr Structure kTransposed[] = {Structure::General, Structure::Upper, Structure::Lower};
  c.add(1, solved(transposed(c.x(0)), c.dy, kTransposed[c.attributes.as<std::size_t>()]));
}

Term jvp_solve_banded(const JvpContext& c) {
  const Term moved = c.dx(0) ? band_product(c.dx(0), c.y, c.attributes) : Term();
  return emit(SolveBanded, {c.x(), c.dx(1) - moved}, {}, c.attributes);
}

void transpose_solve_banded(TransposeContext& c) {
  Attributes attributes = c.attributes;
  const bool is_transposed = attributes.as<BandUse>() == BandUse::Transposed;
  attributes.ints[0] = static_cast<std::int64_t>(is_transposed ? BandUse::General : BandUse::Transposed);
  c.add(1, emit(SolveBanded, {c.x(0), c.dy}, {}, attributes));
}

Term jvp_sylvester(const JvpContext& c) {
  const ComplexTerm y = unstacked(c.y, row_count(c.x()), c.operands.size() > 3);
  const ComplexTerm rest = tangent(c, 2, 3) - matmul(tangent(c, 0, 3), y);
  return sylvester(operand(c, 0, 3), operand(c, 1, 3), rest - matmul(y, tangent(c, 1, 3)));
}

void transpose_sylvester(TransposeContext& c) {
  const bool is_complex = c.operand_count > 3;
  const ComplexTerm a = adjoint({c.x(0), is_complex ? c.x(3) : Term()});
  const ComplexTerm b = adjoint({c.x(1), is_complex ? c.x(4) : Term()});
  const ValueId rows = row_count(a.real);
  const ComplexTerm cotangent = unstacked(sylvester(a, b, unstacked(c.dy, rows, is_complex)), rows, is_complex);
  c.add(2, cotangent.real);
  if (is_complex) c.add(5, cotangent.imaginary);
}

// y y = a, so y dy + dy y = da, which has a solution at repeated eigenvalues too.
Term jvp_sqrtm(const JvpContext& c) {
  const ComplexTerm y = unstacked(c.y, row_count(c.x()), true);
  return sylvester(y, y, tangent(c));
}

Term jvp_det(const JvpContext& c) { return total(emit(Cofactor, {c.x()}) * c.dx()); }

Term jvp_log_det(const JvpContext& c) {
  const Term inverse = solved(c.x(), cast(region(Eq, c.x()), c.y.dtype()));
  const Term change = total(mul0(c.dx(), transposed(inverse)));
  return stack_rows({change.like(0), change});
}

// Cofactor(a, d...) . e is the derivative of the determinant along all of d... and e, in whatever order. So a tangent
// of `a` is one more direction, and a cotangent takes the place of the direction that receives it.
Term jvp_cofactor(const JvpContext& c) {
  Term tangent;
  for (std::size_t i = 0; i < c.operands.size(); ++i) {
    if (!c.dx(i)) continue;
    Values directions(c.operands.begin() + 1, c.operands.end());
    (i == 0 ? directions.emplace_back() : directions[i - 1]) = c.dx(i).value();
    tangent = tangent + emit(Cofactor, {c.x()}, directions);
  }
  return tangent;
}

void transpose_cofactor(TransposeContext& c) {
  Values directions;
  for (std::size_t i = 1; i < c.operand_count; ++i) directions.push_back((c.is_linear(i) ? c.dy : c.x(i)).value());
  const Term cotangent = emit(Cofactor, {c.x(0)}, directions);
  for (std::size_t i = 1; i < c.operand_count; ++i) c.add(i, cotangent);
}

Term jvp_cholesky(const JvpContext& c) {
  const Term whitened = solved(c.y, transposed(solved(c.y, symmetric(c.dx()), Structure::Lower)), Structure::Lower);
  return matmul(c.y, select(region(Lt, c.y), whitened, select(region(Eq, c.y), 0.5 * whitened, {})));
}

// P a = L U, so L \ P da = (L \ dL) U + dU. The first term's factor is strictly lower, which separates the two.
Term jvp_lu(const JvpContext& c) {
  Builder& b = c.builder;
  const bool is_complex = c.operands.size() > 1;
  const ValueId zero = b.index(0);
  const ValueId m = row_count(c.x());
  const ValueId n = column_count(c.x());
  const ValueId k = b.apply(Min, {m, n});
  const ComplexTerm y = unstacked(c.y, m, is_complex);
  const ComplexTerm both = columns_of(y, b.index(2), n);
  const auto below = [](const ComplexTerm& x) { return masked(region(Lt, x.either()), x); };
  const auto above = [](const ComplexTerm& x) { return masked(triangle(Structure::Upper, x.either()), x); };
  const ComplexTerm tall = columns_of(both, zero, k);
  const ComplexTerm lower = below(tall) + ComplexTerm{ones_on_diagonal(tall.real), {}};
  const ComplexTerm upper = above(rows_of(both, zero, k));

  // Elimination passes over a pivot of zero. If it is the last one, nothing is divided by it.
  ComplexTerm pivots = transposed(columns_of(upper, zero, k));
  const Term sizes = pivots.imaginary ? emit(Hypot, {pivots.real, pivots.imaginary}) : pivots.real;
  pivots.real = pivots.real + select(emit(Eq, {sizes, sizes.like(0)}), ones_on_diagonal(sizes), {});
  const auto over_upper = [&](const ComplexTerm& x) {
    return transposed(solved(pivots, transposed(columns_of(x, zero, k)), Structure::Lower));
  };

  const Term order = broadcast(columns_of(y, b.index(1), b.index(1)).real, with_last(c.y, {m, m}));
  const Term permutation = cast(emit(Eq, {cast(order, DType::I64), column_numbers(order)}), c.y.dtype());
  const ComplexTerm moved = matmul({permutation, {}}, tangent(c));
  const ComplexTerm whitened = solved(rows_of(lower, zero, k), rows_of(moved, zero, k), Structure::Lower);
  const ComplexTerm of_upper = above(whitened - matmul(below(over_upper(whitened)), upper));
  const ComplexTerm of_lower = below(over_upper(moved - matmul(lower, of_upper)));

  const auto placed = [&](Term part) {
    Values starts(part.rank(), zero);
    starts.back() = b.index(2);
    return emit(Update, {y.real.like(0), part}, starts, {.ints = std::vector<std::int64_t>(part.rank(), 1)});
  };
  return stacked(of_upper.each(placed) + of_lower.each(placed), is_complex);
}

// The diagonal of R stays real.
Term jvp_qr(const JvpContext& c) {
  const bool is_complex = c.operands.size() > 1;
  const ComplexTerm q = unstacked(c.y, row_count(c.x()), is_complex);
  const ComplexTerm moved = adjoint(solved(matmul(adjoint(operand(c)), q), adjoint(tangent(c)), Structure::Lower));
  const ComplexTerm within = matmul(adjoint(q), moved);
  const ComplexTerm below = masked(region(Lt, within.real), within);
  const ComplexTerm phases = masked(region(Eq, within.real), {{}, within.imaginary});
  return stacked(moved + matmul(q, below - adjoint(below) + phases - within), is_complex);
}

}  // namespace msc::ir
