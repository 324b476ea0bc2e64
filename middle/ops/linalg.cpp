// The primitives of dense linear algebra. They compute in float64, one matrix at a time.
#include "middle/ops/factor.h"
#include "middle/ops/rows.h"

namespace msc::ir {
namespace {

using enum Opcode;

Form linalg_type(Opcode code, Operands x, const Attributes& attributes) {
  require_domain(code, x[0].dtype, kFloats);
  require_same_dtype(code, x.front(), x.back());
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
  }
  result.shape.push_back(m);
  result.shape.push_back(n);
  return result;
}

ValueId linalg_extent(Builder& b, const Op& op, std::size_t axis) {
  const ValueId extent = b.dim(op.operands.back(), axis);
  if ((op.code != Eigh && op.code != Svd) || axis + 2 != b.type_of(op.results[0])->rank()) return extent;
  const ValueId with_values = b.apply(Add, {extent, b.index(1)});
  return op.code == Eigh ? with_values : b.apply(Add, {with_values, b.dim(op.operands[0], axis + 1)});
}

Matrix factor(Opcode code, Matrix a) {
  switch (code) {
    case LogDet: return sign_and_log_determinant(std::move(a));
    case Cofactor: return cofactors(a);
    case Cholesky: return cholesky(std::move(a));
    case Qr: return orthogonal_factor(std::move(a));
    case Eigh: return symmetric_eigensystem(std::move(a));
    case Svd: return singular_system(std::move(a));
    default: {
      Matrix result(1, 1);
      result(0, 0) = determinant(std::move(a));
      return result;
    }
  }
}

Tensor eval_linalg(Opcode code, Tensors x, const Attributes& attributes, const Form& result) {
  const Tensor a = x[0].cast(DType::F64);
  const Tensor b = code == Solve ? x[1].cast(DType::F64) : Tensor();
  Tensor output = Tensor::uninitialized(DType::F64, result.shape);
  const std::int64_t count = output.count() == 0 ? 0 : count_of(a.shape().first(a.rank() - 2));
  for (std::int64_t i = 0; i < count; ++i) {
    store_matrix(b ? solve(matrix_at(a, i), matrix_at(b, i), static_cast<Structure>(attributes.ints[0]))
                   : factor(code, matrix_at(a, i)),
                 output, i);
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

// 1 / (row[j] - row[i]), and 0 on the diagonal. It is infinite at a repeated value, where the vectors have no
// derivative; mul0 keeps that from the derivatives of the values.
Term inverse_gaps(Term row, Term like) {
  const Term columns = stretched(row, like);
  const Term diagonal = region(Eq, like);
  return select(diagonal, {}, 1 / select(diagonal, like.like(1), columns - transposed(columns)));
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

Term jvp_cofactor(const JvpContext& c) {
  const Term scaled = stretched(total(c.y * c.dx()), c.y) * c.y - matmul(matmul(c.y, transposed(c.dx())), c.y);
  return scaled / stretched(emit(Det, {c.x()}), c.y);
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
  return stack_rows({diagonal_as_row(turned), matmul(vectors, mul0(turned, inverse_gaps(values, vectors)))});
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
  const Term gaps = inverse_gaps(values * values, v);
  const auto rotation = [&](Term scales) { return mul0(2 * symmetric(scales * turned), gaps); };
  Term du = matmul(u, rotation(stretched(values, v)));
  if (m != n) du = du + mul0(moved - matmul(u, turned), stretched(1 / values, u));
  return stack_rows({diagonal_as_row(turned), matmul(v, rotation(transposed(stretched(values, v)))), du});
}

Term batch_matrices(const BatchContext& c) {
  return c.code == Solve ? emit(Solve, {c.per_lane(0), c.per_lane(1)}, {}, c.attributes) : emit(c.code, {c.x()});
}

constexpr Primitive linalg(Opcode code, std::string_view name, Term (*jvp)(const JvpContext&)) {
  return {.code = code,
          .name = name,
          .traits = kMayTrap,
          .signature = code == Solve ? Signature{2, Rest::None, Attribute::Int} : Signature{1},
          .type = linalg_type,
          .eval = eval_linalg,
          .extent = linalg_extent,
          .jvp = jvp,
          .transpose = code == Solve ? transpose_solve : nullptr,
          .batch = batch_matrices};
}

constexpr Primitive kRows[] = {
    linalg(Solve, "solve", jvp_solve),
    linalg(Det, "det", [](const JvpContext& c) { return total(emit(Cofactor, {c.x()}) * c.dx()); }),
    linalg(LogDet, "log_det", jvp_log_det),
    linalg(Cofactor, "cofactor", jvp_cofactor),
    linalg(Cholesky, "cholesky", jvp_cholesky),
    linalg(Qr, "qr", jvp_qr),
    linalg(Eigh, "eigh", jvp_eigh),
    linalg(Svd, "svd", jvp_svd),
    linalg(Eig, "eig", jvp_eigh),
};
static_assert(are_complete(kRows));

}  // namespace

Rows linalg_rows() { return kRows; }

}  // namespace msc::ir
