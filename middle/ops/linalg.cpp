// The primitives of dense linear algebra. They compute in float64, one matrix at a time.
#include <algorithm>
#include <cmath>
#include <limits>

#include "middle/ops/factor.h"
#include "middle/ops/rows.h"
#include "middle/ops/subspaces.h"

namespace msc::ir {
namespace {

using enum Opcode;

Form linalg_type(Opcode code, Operands x, const Attributes& attributes) {
  require_domain(code, x[0].dtype, kFloats);
  for (const Operand& operand : x) require_same_dtype(code, x[0], operand);
  const Shape a = x[0].shape;
  if (a.size() < 2) fail("ValueError", "'{}' needs a matrix, but got shape {}", name_of(code), shape_text(a));
  std::int64_t m = a[a.size() - 2];
  std::int64_t n = a.back();
  const bool may_be_tall = code == Qr || code == Svd;
  if (may_be_tall ? m != kSymbolic && m < n : !unify(m, n) || !unify(n, m))
    fail("ValueError", "'{}' needs a {} matrix, but got shape {}", name_of(code),
         may_be_tall ? "square or tall" : "square", shape_text(a));

  Form result{x[0].dtype, a.first(a.size() - 2)};
  if (code == Solve) {
    const Shape b = x[1].shape;
    if (attributes.ints[0] < 0 || attributes.ints[0] > 2)
      fail("ValueError", "'solve' has no structure {}", attributes.ints[0]);
    if (b.size() != a.size() || !unify(result.shape, b.first(b.size() - 2)) || !unify(m, b[b.size() - 2]))
      fail("ValueError", "a matrix of shape {} does not fit a right-hand side of shape {}", shape_text(a),
           shape_text(b));
    n = b.back();
  } else if (code == Det || code == LogDet) {
    m = code == Det ? 1 : 2;
    n = 1;
  } else if (code == Eigh || code == Svd) {
    m = m == kSymbolic || n == kSymbolic ? kSymbolic : 1 + n + (code == Svd ? m : 0);
  } else if (code == Eig) {
    m = n == kSymbolic ? kSymbolic : 2 + 2 * n;
  } else if (code == Cofactor) {
    for (const Operand& direction : x.subspan(1))
      if (Extents shape = a; !unify(shape, direction.shape))
        fail("ValueError", "a direction of shape {} does not fit shape {}", shape_text(direction.shape), shape_text(a));
  }
  result.shape.push_back(m);
  result.shape.push_back(n);
  return result;
}

ValueId linalg_extent(Builder& b, const Op& op, std::size_t axis) {
  const ValueId extent = b.dim(op.operands.back(), axis);
  const bool is_stacked = op.code == Eigh || op.code == Svd || op.code == Eig;
  if (!is_stacked || axis + 2 != b.type_of(op.results[0])->rank()) return extent;
  const ValueId with_values = b.apply(Add, {extent, b.index(1)});
  if (op.code == Eigh) return with_values;
  return b.apply(Add, {with_values, op.code == Eig ? with_values : b.dim(op.operands[0], axis + 1)});
}

Matrix factor(Opcode code, std::span<Matrix> operands, const Attributes& attributes) {
  Matrix& a = operands[0];
  switch (code) {
    case Solve: return solve(std::move(a), std::move(operands[1]), static_cast<Structure>(attributes.ints[0]));
    case LogDet: return sign_and_log_determinant(std::move(a));
    case Cofactor: return cofactors(a, operands.subspan(1));
    case Cholesky: return cholesky(std::move(a));
    case Qr: return orthogonal_factor(std::move(a));
    case Eigh: return symmetric_eigensystem(std::move(a));
    case Svd: return singular_system(std::move(a));
    case Eig: return eigensystem(std::move(a));
    default: {
      Matrix result(1, 1);
      result(0, 0) = determinant(std::move(a));
      return result;
    }
  }
}

Tensor eval_linalg(Opcode code, Tensors x, const Attributes& attributes, const Form& result) {
  for (Tensor& operand : x) operand = operand.cast(DType::F64);
  Tensor output = Tensor::uninitialized(DType::F64, result.shape);
  const std::int64_t count = output.count() == 0 ? 0 : count_of(x[0].shape().first(x[0].rank() - 2));
  std::vector<Matrix> matrices(x.size());
  for (std::int64_t i = 0; i < count; ++i) {
    std::ranges::transform(x, matrices.begin(), [&](const Tensor& operand) { return matrix_at(operand, i); });
    store_matrix(factor(code, matrices, attributes), output, i);
  }
  return output.cast(result.dtype);
}

// The algebra of the rules.

std::int64_t row_axis(Term x) { return static_cast<std::int64_t>(x.rank()) - 2; }
ValueId column_count(Term x) { return x.builder().dim(x.value(), x.rank() - 1); }
Term transposed(Term x) { return x ? swap_axes(x, x.rank() - 2, x.rank() - 1) : x; }
Term symmetric(Term x) { return 0.5 * (x + transposed(x)); }
Term total(Term x) { return sum(x, {row_axis(x), row_axis(x) + 1}); }
Term stretched(Term x, Term like) { return broadcast(x, like.extents()); }
Term rows_of(Term x, ValueId start, ValueId count) { return slice_axis(x, row_axis(x), start, count); }
Term stack_rows(std::initializer_list<Term> parts) {
  return emit(Concat, parts, {}, {.ints = {row_axis(*parts.begin())}});
}

Term solved(Term a, Term b, Structure structure = Structure::General) {
  return b ? emit(Solve, {a, b}, {}, {.ints = {static_cast<std::int64_t>(structure)}}) : b;
}

// Where the column's number compares so with the row's, in a square matrix: Lt is below the diagonal.
Term region(Opcode comparison, Term like) {
  Builder& b = like.builder();
  Values row(like.rank(), b.index(1));
  row.back() = column_count(like);
  const Term columns = stretched(reshape({b, b.apply(Iota, {row.back()})}, row), like);
  return emit(comparison, {columns, transposed(columns)});
}

Term diagonal_as_row(Term x) { return sum(select(region(Eq, x), x, {}), {row_axis(x)}); }

// 1 / (values[j] + sign * values[i]), and 0 on the diagonal: how fast vector j turns toward vector i.
//
// Where the two cancel up to rounding, the vectors have no derivative, and this is infinite; mul0 keeps that from the
// derivatives of the values. A function of the subspace that they span does not see them turn, so for it this is 0.
Term inverse_gaps(const JvpContext& c, Term values, double sign, Term like) {
  const Term columns = stretched(values, like);
  const Term gaps = columns + sign * transposed(columns);
  const Term sizes = emit(Abs, {columns});
  const double epsilon =
      c.y.dtype() == DType::F64 ? std::numeric_limits<double>::epsilon() : std::numeric_limits<float>::epsilon();
  const bool is_subspace = c.attributes.ints == std::vector{kOnlySubspaces};
  // A numerator that should be 0 holds rounding errors, which a gap of a few more epsilons would still magnify.
  Term noise = (is_subspace ? std::pow(epsilon, 0.75) : 2 * epsilon) * (sizes + transposed(sizes));
  if (is_subspace)
    noise = noise + std::numeric_limits<double>::epsilon() * stretched(sum(sizes, {row_axis(like) + 1}), like);
  const Term is_tied = emit(Le, {emit(Abs, {gaps}), noise});
  const Term is_dropped = is_subspace ? is_tied : region(Eq, like);
  const Term divisors = select(is_dropped, like.like(1), select(is_tied, {}, gaps));
  return select(emit(Or, {is_dropped, region(Eq, like)}), {}, 1 / divisors);
}

Term jvp_solve(const JvpContext& c) {
  const auto structure = static_cast<Structure>(c.attributes.ints[0]);
  Term da = c.dx(0);
  if (da && structure != Structure::General)
    da = structure == Structure::Lower ? select(region(Le, c.x()), da, {}) : select(region(Lt, c.x()), {}, da);
  return solved(c.x(), c.dx(1) - matmul(da, c.y), structure);
}

void transpose_solve(TransposeContext& c) {
  constexpr Structure kTransposed[] = {Structure::General, Structure::Upper, Structure::Lower};
  c.add(1, solved(transposed(c.x(0)), c.dy, kTransposed[c.attributes.ints[0]]));
}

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

Term jvp_qr(const JvpContext& c) {
  const Term moved = transposed(solved(matmul(transposed(c.x()), c.y), transposed(c.dx()), Structure::Lower));
  const Term within = matmul(transposed(c.y), moved);
  const Term below = select(region(Lt, within), within, {});
  return moved + matmul(c.y, below - transposed(below) - within);
}

Term jvp_eigh(const JvpContext& c) {
  const ValueId one = c.builder.index(1);
  const Term values = rows_of(c.y, c.builder.index(0), one);
  const Term vectors = rows_of(c.y, one, column_count(c.y));
  const Term turned = matmul(transposed(vectors), matmul(symmetric(c.dx()), vectors));
  return stack_rows({diagonal_as_row(turned), matmul(vectors, mul0(turned, inverse_gaps(c, values, -1, vectors)))});
}

Term jvp_svd(const JvpContext& c) {
  Builder& b = c.builder;
  const ValueId m = b.dim(c.x().value(), row_axis(c.y));
  const ValueId n = column_count(c.x());
  const Term values = rows_of(c.y, b.index(0), b.index(1));
  const Term v = rows_of(c.y, b.index(1), n);
  const Term u = rows_of(c.y, b.apply(Add, {n, b.index(1)}), m);
  const Term moved = matmul(c.dx(), v);
  const Term turned = matmul(transposed(u), moved);
  // The symmetric part of the change turns U and V together, and the rest turns them apart.
  const Term together = mul0(symmetric(turned), inverse_gaps(c, values, -1, v));
  const Term apart = mul0(0.5 * (turned - transposed(turned)), inverse_gaps(c, values, 1, v));
  Term du = matmul(u, together + apart);
  if (m != n) du = du + mul0(moved - matmul(u, turned), stretched(1 / values, u));
  return stack_rows({diagonal_as_row(turned), matmul(v, together - apart), du});
}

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
  const Term squares =
      select(region(Eq, gaps.real), gaps.real.like(1), gaps.real * gaps.real + gaps.imaginary * gaps.imaginary);
  const ComplexTerm rotation = multiplied(mul0, turned, {gaps.real / squares, -gaps.imaginary / squares});
  const ComplexTerm change = normalized(multiplied(matmul, vectors, rotation), vectors);
  return stack_rows({diagonal_as_row(turned.real), change.real, diagonal_as_row(turned.imaginary), change.imaginary});
}

Term batch_matrices(const BatchContext& c) {
  Values others;
  for (std::size_t i = 1; i < c.operands.size(); ++i) others.push_back(c.per_lane(i).value());
  return emit(c.code, {c.per_lane(0)}, others, c.attributes);
}

constexpr Primitive linalg(Opcode code, std::string_view name, Term (*jvp)(const JvpContext&),
                           Signature signature = {1}, void (*transpose)(TransposeContext&) = nullptr) {
  return {.code = code,
          .name = name,
          .traits = kMayTrap,
          .signature = signature,
          .type = linalg_type,
          .eval = eval_linalg,
          .extent = linalg_extent,
          .jvp = jvp,
          .transpose = transpose,
          .batch = batch_matrices};
}

constexpr Primitive kRows[] = {
    linalg(Solve, "solve", jvp_solve, {2, Rest::None, Attribute::Int}, transpose_solve),
    linalg(Det, "det", [](const JvpContext& c) { return total(emit(Cofactor, {c.x()}) * c.dx()); }),
    linalg(LogDet, "log_det", jvp_log_det),
    linalg(Cofactor, "cofactor", jvp_cofactor, {1, Rest::Tensors}, transpose_cofactor),
    linalg(Cholesky, "cholesky", jvp_cholesky),
    linalg(Qr, "qr", jvp_qr),
    linalg(Eigh, "eigh", jvp_eigh, {1, Rest::None, Attribute::Ints}),
    linalg(Svd, "svd", jvp_svd, {1, Rest::None, Attribute::Ints}),
    linalg(Eig, "eig", jvp_eig),
};
static_assert(are_complete(kRows));

}  // namespace

Rows linalg_rows() { return kRows; }

}  // namespace msc::ir
