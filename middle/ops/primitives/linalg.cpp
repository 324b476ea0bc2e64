// The primitives of dense linear algebra. They compute in float64, one matrix at a time.
#include <algorithm>
#include <utility>

#include "middle/ops/primitives/matrix_rules.h"
#include "middle/ops/primitives/spectral.h"
#include "middle/tensor/factor.h"

namespace msc::ir {
namespace {

using enum Opcode;

// How many of the operands are real parts, if imaginary ones follow them. Otherwise 0.
std::size_t complex_count(Opcode code, std::size_t operands) {
  return code == Cofactor ? 0 : operands - primitive(code).signature.tensors;
}

bool has_imaginary_rows(Opcode code, std::size_t operands) {
  return code == Eig || code == Sqrtm || complex_count(code, operands) > 0;
}

void require_fit(bool fits, std::string_view what, Shape a, Shape b) {
  if (!fits) fail("ValueError", "a matrix of shape {} does not fit {} of shape {}", shape_text(a), what, shape_text(b));
}

void check_operands(Opcode code, Operands x) {
  require_domain(code, x[0].dtype, kFloats);
  const Shape a = x[0].shape;
  if (a.size() < 2) fail("ValueError", "'{}' needs a matrix, but got shape {}", name_of(code), shape_text(a));
  for (const Operand& operand : x) {
    require_same_dtype(code, x[0], operand);
    Extents batch = a.first(a.size() - 2);
    require_fit(operand.shape.size() == a.size() && unify(batch, operand.shape.first(batch.size())), "one", a,
                operand.shape);
  }
  const std::size_t parts = complex_count(code, x.size());
  if (parts > 0 && 2 * parts != x.size())
    fail("ValueError", "'{}' needs an imaginary part for each operand", name_of(code));
  for (std::size_t i = 0; i < parts; ++i) {
    Extents shape = x[i].shape;
    require_fit(unify(shape, x[parts + i].shape), "an imaginary part", x[i].shape, x[parts + i].shape);
  }
}

void check_band(Shape band, const Attributes& attributes) {
  const std::vector<std::int64_t>& ints = attributes.ints;
  std::int64_t rows = band[band.size() - 2];
  if (ints.size() != 3 || std::ranges::any_of(ints, [](std::int64_t n) { return n < 0 || n > INT32_MAX; }) ||
      ints[0] > 2 || !unify(rows, ints[1] + ints[2] + 1))
    fail("ValueError", "'solve_banded' needs a use, and the counts of diagonals that a band of shape {} has",
         shape_text(band));
}

Form linalg_type(Opcode code, Operands x, const Attributes& attributes) {
  check_operands(code, x);
  const Shape a = x[0].shape;
  const auto rows_in = [](Shape shape) { return shape[shape.size() - 2]; };
  const auto plus = [](std::int64_t p, std::int64_t q) { return p == kSymbolic || q == kSymbolic ? kSymbolic : p + q; };
  std::int64_t m = rows_in(a);
  std::int64_t n = a.back();
  const bool is_any_shape = code == Svd || code == Lu || code == SolveBanded;
  if (code == Qr ? m != kSymbolic && m < n : !is_any_shape && (!unify(m, n) || !unify(n, m)))
    fail("ValueError", "'{}' needs a {} matrix, but got shape {}", name_of(code),
         code == Qr ? "square or tall" : "square", shape_text(a));

  Form result{x[0].dtype, a.first(a.size() - 2)};
  for (const Operand& operand : x) unify(result.shape, operand.shape.first(a.size() - 2));
  if (code == Solve || code == SolveBanded || code == Sylvester) {
    if (const auto structure = attributes.as<std::int64_t>(); code == Solve && (structure < 0 || structure > 2))
      fail("ValueError", "'solve' has no structure {}", structure);
    if (code == SolveBanded) check_band(a, attributes);
    const Shape b = x[code == Sylvester ? 2 : 1].shape;
    m = n;
    n = b.back();
    require_fit(unify(m, rows_in(b)), "a right-hand side", a, b);
    if (const Shape right = x[1].shape; code == Sylvester)
      require_fit(unify(n, rows_in(right)) && unify(n, right.back()), "a right-hand side", right, b);
  } else if (code == Det || code == LogDet) {
    m = code == Det ? 1 : 2;
    n = 1;
  } else if (code == Svd) {
    const std::int64_t rows = plus(1, plus(n, m));
    n = rows == kSymbolic ? kSymbolic : std::min(m, n);
    m = rows;
  } else if (code == Eigh || code == Eig) {
    m = plus(1, n);
  } else if (code == Lu) {
    n = plus(2, n);
  } else if (code == Cofactor) {
    for (const Operand& direction : x.subspan(1)) {
      Extents shape = a;
      require_fit(unify(shape, direction.shape), "a direction", a, direction.shape);
    }
  }
  result.shape.push_back(has_imaginary_rows(code, x.size()) ? plus(m, m) : m);
  result.shape.push_back(n);
  return result;
}

ExtentFormula linalg_extent(const Function& f, const Op& op, std::size_t axis) {
  const std::size_t rank = f.type_of(op.results[0])->rank();
  const ExtentSource own{op.operands.back(), axis}, m{op.operands[0], rank - 2}, n{op.operands[0], rank - 1};
  if (op.code == Svd && axis == rank - 1) return {{n, m}, Min};
  if (op.code == Lu && axis == rank - 1) return {.sources = {n}, .after = 2};
  if (axis != rank - 2) return {{own}};
  ExtentFormula rows{.sources = {own}, .after = op.code == Svd || op.code == Eigh || op.code == Eig ? 1 : 0};
  if (op.code == Svd) rows.sources.push_back(n);
  if (has_imaginary_rows(op.code, op.operands.size())) {
    for (const ExtentSource& source : std::vector(rows.sources)) rows.sources.push_back(source);
    rows.after *= 2;
  }
  return rows;
}

// The primitives whose operands may be complex.
template <class T>
Matrix decompose(Opcode code, std::span<Dense<T>> operands) {
  const auto as_rows = []<class U>(Dense<U> result) {
    if constexpr (kIsReal<U>)
      return result;
    else
      return stacked_parts(result);
  };
  Dense<T>& a = operands[0];
  switch (code) {
    case Qr: return as_rows(orthogonal_factor(std::move(a)));
    case Eigh: return as_rows(symmetric_eigensystem(std::move(a)));
    case Svd: return as_rows(singular_system(std::move(a)));
    case Eig: return as_rows(eigensystem(std::move(a)));
    case Lu: return as_rows(pivots_and_triangles(std::move(a)));
    case Sqrtm: return as_rows(square_root(std::move(a)));
    default: return as_rows(solve_sylvester(std::move(a), std::move(operands[1]), std::move(operands[2])));
  }
}

Matrix factor(Opcode code, std::span<Matrix> operands, const Attributes& attributes) {
  Matrix& a = operands[0];
  switch (code) {
    case Solve: return solve(std::move(a), std::move(operands[1]), Structure::General);
    case SolveBanded:
      return solve_banded(a, std::move(operands[1]), static_cast<int>(attributes.ints[2]), attributes.as<BandUse>());
    case Det: return {1, 1, determinant(std::move(a))};
    case LogDet: return sign_and_log_determinant(std::move(a));
    case Cofactor: return cofactors(a, operands.subspan(1));
    case Cholesky: return cholesky(std::move(a));
    default: break;
  }
  const std::size_t count = complex_count(code, operands.size());
  if (count == 0) return decompose<double>(code, operands);
  std::vector<ComplexMatrix> whole(count);
  std::ranges::transform(operands.first(count), operands.subspan(count), whole.begin(), from_parts);
  return decompose<std::complex<double>>(code, whole);
}

Tensor eval_linalg(Opcode code, Tensors x, const Attributes& attributes, const Form& result) {
  for (Tensor& operand : x) operand = operand.cast(DType::F64);
  Tensor output = Tensor::uninitialized(DType::F64, result.shape);
  const std::int64_t count = output.count() == 0 ? 0 : count_of(x[0].shape().first(x[0].rank() - 2));
  if (code == Solve && attributes.as<Structure>() != Structure::General) {
    const std::int64_t n = x[0].shape().back();
    const std::int64_t columns = x[1].shape().back();
    std::copy_n(x[1].data<double>(), output.count(), output.mutable_data<double>());
    for (std::int64_t i = 0; i < count; ++i)
      solve_triangular(x[0].data<double>() + i * n * n, output.mutable_data<double>() + i * n * columns, n, columns,
                       attributes.as<Structure>() == Structure::Lower);
    return output.cast(result.dtype);
  }
  std::vector<Matrix> matrices(x.size());
  for (std::int64_t i = 0; i < count; ++i) {
    std::ranges::transform(x, matrices.begin(), [&](const Tensor& operand) { return matrix_at(operand, i); });
    store_matrix(factor(code, matrices, attributes), output, i);
  }
  return output.cast(result.dtype);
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

constexpr Signature kMaybeComplex{1, Rest::Tensors};

constexpr Primitive kRows[] = {
    linalg(Solve, "solve", jvp_solve, {2, Rest::None, Attribute::Int}, transpose_solve),
    linalg(SolveBanded, "solve_banded", jvp_solve_banded, {2, Rest::None, Attribute::Ints}, transpose_solve_banded),
    linalg(Sylvester, "sylvester", jvp_sylvester, {3, Rest::Tensors}, transpose_sylvester),
    linalg(Det, "det", jvp_det),
    linalg(LogDet, "log_det", jvp_log_det),
    linalg(Cofactor, "cofactor", jvp_cofactor, {1, Rest::Tensors}, transpose_cofactor),
    linalg(Cholesky, "cholesky", jvp_cholesky),
    linalg(Lu, "lu", jvp_lu, kMaybeComplex),
    linalg(Qr, "qr", jvp_qr, kMaybeComplex),
    linalg(Sqrtm, "sqrtm", jvp_sqrtm, kMaybeComplex),
    linalg(Eigh, "eigh", jvp_system, {1, Rest::Tensors, Attribute::Ints}),
    linalg(Svd, "svd", jvp_system, {1, Rest::Tensors, Attribute::Ints}),
    linalg(Eig, "eig", jvp_eig, kMaybeComplex),
};
static_assert(are_complete(kRows));

}  // namespace

Rows linalg_rows() { return kRows; }

}  // namespace msc::ir
