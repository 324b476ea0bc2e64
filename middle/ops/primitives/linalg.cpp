// The primitives of dense linear algebra. They compute in float64, one matrix at a time.
#include <algorithm>
#include <tuple>
#include <utility>

#include "middle/ops/primitives/matrix_terms.h"
#include "middle/ops/primitives/spectral.h"
#include "middle/tensor/factor.h"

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
  const bool may_be_tall = code == Qr;
  if (may_be_tall ? m != kSymbolic && m < n : code != Svd && (!unify(m, n) || !unify(n, m)))
    fail("ValueError", "'{}' needs a {} matrix, but got shape {}", name_of(code),
         may_be_tall ? "square or tall" : "square", shape_text(a));

  Form result{x[0].dtype, a.first(a.size() - 2)};
  if (code == Solve) {
    const Shape b = x[1].shape;
    if (const auto structure = attributes.as<std::int64_t>(); structure < 0 || structure > 2)
      fail("ValueError", "'solve' has no structure {}", structure);
    if (b.size() != a.size() || !unify(result.shape, b.first(b.size() - 2)) || !unify(m, b[b.size() - 2]))
      fail("ValueError", "a matrix of shape {} does not fit a right-hand side of shape {}", shape_text(a),
           shape_text(b));
    n = b.back();
  } else if (code == Det || code == LogDet) {
    m = code == Det ? 1 : 2;
    n = 1;
  } else if (code == Svd) {
    const bool is_static = m != kSymbolic && n != kSymbolic;
    std::tie(m, n) = is_static ? std::pair(1 + n + m, std::min(m, n)) : std::pair(kSymbolic, kSymbolic);
  } else if (code == Eigh || code == Eig) {
    m = n == kSymbolic ? kSymbolic : (code == Eig ? 2 : 1) * (1 + n);
  } else if (code == Cofactor) {
    for (const Operand& direction : x.subspan(1))
      if (Extents shape = a; !unify(shape, direction.shape))
        fail("ValueError", "a direction of shape {} does not fit shape {}", shape_text(direction.shape), shape_text(a));
  }
  result.shape.push_back(m);
  result.shape.push_back(n);
  return result;
}

ExtentFormula linalg_extent(const Function& f, const Op& op, std::size_t axis) {
  const std::size_t rank = f.type_of(op.results[0])->rank();
  const ExtentSource own{op.operands.back(), axis}, m{op.operands[0], rank - 2}, n{op.operands[0], rank - 1};
  if (op.code == Svd && axis == rank - 1) return {{n, m}, Min};
  if (op.code == Svd && axis == rank - 2) return {.sources = {m, n}, .after = 1};
  if (op.code == Eigh && axis == rank - 2) return {.sources = {m}, .after = 1};
  if (op.code == Eig && axis == rank - 2) return {.sources = {m, m}, .after = 2};
  return {{own}};
}

Matrix factor(Opcode code, std::span<Matrix> operands, const Attributes& attributes) {
  Matrix& a = operands[0];
  switch (code) {
    case Solve: return solve(std::move(a), std::move(operands[1]), attributes.as<Structure>());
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

Term jvp_solve(const JvpContext& c) {
  const auto structure = c.attributes.as<Structure>();
  Term da = c.dx(0);
  if (da && structure != Structure::General)
    da = structure == Structure::Lower ? select(region(Le, c.x()), da, {}) : select(region(Lt, c.x()), {}, da);
  return solved(c.x(), c.dx(1) - matmul(da, c.y), structure);
}

void transpose_solve(TransposeContext& c) {
  constexpr Structure kTransposed[] = {Structure::General, Structure::Upper, Structure::Lower};
  c.add(1, solved(transposed(c.x(0)), c.dy, kTransposed[c.attributes.as<std::size_t>()]));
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
          .batch = batch_every_operand};
}

constexpr Primitive kRows[] = {
    linalg(Solve, "solve", jvp_solve, {2, Rest::None, Attribute::Int}, transpose_solve),
    linalg(Det, "det", [](const JvpContext& c) { return total(emit(Cofactor, {c.x()}) * c.dx()); }),
    linalg(LogDet, "log_det", jvp_log_det),
    linalg(Cofactor, "cofactor", jvp_cofactor, {1, Rest::Tensors}, transpose_cofactor),
    linalg(Cholesky, "cholesky", jvp_cholesky),
    linalg(Qr, "qr", jvp_qr),
    linalg(Eigh, "eigh", jvp_system, {1, Rest::None, Attribute::Ints}),
    linalg(Svd, "svd", jvp_system, {1, Rest::None, Attribute::Ints}),
    linalg(Eig, "eig", jvp_eig),
};
static_assert(are_complete(kRows));

}  // namespace

Rows linalg_rows() { return kRows; }

}  // namespace msc::ir
