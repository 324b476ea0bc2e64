#include "middle/tensor/factor.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "middle/tensor/error.h"
#include "support/shared_library.h"

namespace msc::ir {
namespace {

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

bool is_for_device(const Matrix& a) { return device_factorizer && device_factorizer->accepts(a); }

const SharedLibrary& lapack_library() {
  static const SharedLibrary library({"libopenblas.so.0", "liblapack.so.3"});
  return library;
}

// Opening LAPACK takes as long as factoring a matrix of this order a hundred times.
bool is_for_lapack(const Matrix& a) { return a.rows > 48 && lapack_library(); }

// Fortran takes everything by address, then a status, then the length of each string. Gives the status.
template <class... Arguments>
int lapack(const char* name, Arguments... arguments) {
  auto* routine = lapack_library().find<void(Arguments..., int*, std::size_t, std::size_t, std::size_t)>(name);
  if (!routine)
    throw OpError{"RuntimeError",
                  "this decomposition needs LAPACK, which is not installed (Debian: libopenblas0-pthread)"};
  int status = 0;
  constexpr std::size_t kOne = 1;
  routine(arguments..., &status, kOne, kOne, kOne);
  return status;
}

// Calls `routine(work, &size)` twice: to ask how much space it wants, and with that space.
template <class Routine>
int with_workspace(Routine routine) {
  double wanted = 0;
  int size = -1;
  routine(&wanted, &size);
  size = std::max(static_cast<int>(wanted), 1);
  std::vector<double> work(size);
  return routine(work.data(), &size);
}

void swap_rows(Matrix& a, int first, int second) {
  for (int j = 0; j < a.columns && first != second; ++j) std::swap(a(first, j), a(second, j));
}

// Leaves L and U in `a`, and gives the row, counted from 1, that each step swapped in.
std::vector<int> factor_lu(Matrix& a) {
  const int n = a.rows;
  std::vector<int> pivots(n);
  if (is_for_device(a)) {
    device_factorizer->factor_lu(a, pivots);
    return pivots;
  }
  if (is_for_lapack(a)) {
    lapack("dgetrf_", &n, &n, a.elements.data(), &n, pivots.data());
    return pivots;
  }
  for (int k = 0; k < n; ++k) {
    int best = k;
    for (int i = k + 1; i < n; ++i)
      if (std::abs(a(i, k)) > std::abs(a(best, k))) best = i;
    pivots[k] = best + 1;
    swap_rows(a, k, best);
    if (a(k, k) == 0) continue;
    for (int i = k + 1; i < n; ++i) a(i, k) /= a(k, k);
    for (int j = k + 1; j < n; ++j)
      for (int i = k + 1; i < n; ++i) a(i, j) -= a(i, k) * a(k, j);
  }
  return pivots;
}

void substitute(const Matrix& a, Matrix& b, bool is_lower, bool has_unit_diagonal) {
  const int n = a.rows;
  if (is_for_lapack(a)) {
    if (lapack("dtrtrs_", is_lower ? "L" : "U", "N", has_unit_diagonal ? "U" : "N", &n, &b.columns, a.elements.data(),
               &n, b.elements.data(), &n) != 0)
      b = undefined(b.rows, b.columns);
    return;
  }
  for (int j = 0; j < b.columns; ++j) {
    for (int step = 0; step < n; ++step) {
      const int k = is_lower ? step : n - 1 - step;
      const double solved = has_unit_diagonal ? b(k, j) : b(k, j) /= a(k, k);
      for (int i = is_lower ? k + 1 : 0; i < (is_lower ? n : k); ++i) b(i, j) -= solved * a(i, k);
    }
  }
}

// The numbers whose product is the determinant.
std::vector<double> signed_pivots(Matrix a) {
  const std::vector<int> pivots = factor_lu(a);
  std::vector<double> factors(a.rows);
  for (int k = 0; k < a.rows; ++k) factors[k] = pivots[k] == k + 1 ? a(k, k) : -a(k, k);
  return factors;
}

Matrix stacked(std::initializer_list<const Matrix*> parts) {
  std::int64_t rows = 0;
  for (const Matrix* part : parts) rows += part->rows;
  Matrix result(rows, parts.begin()[0]->columns);
  double* next = result.elements.data();
  for (std::int64_t j = 0; j < result.columns; ++j)
    for (const Matrix* part : parts) next = std::copy_n(part->elements.data() + j * part->rows, part->rows, next);
  return result;
}

}  // namespace

Matrix::Matrix(std::int64_t rows, std::int64_t columns)
    : rows(static_cast<int>(rows)), columns(static_cast<int>(columns)) {
  if (this->rows != rows || this->columns != columns) throw OpError{"MemoryError", "the matrix is too large to factor"};
  elements.resize(rows * columns);
}

bool is_finite(const Matrix& a) {
  return std::ranges::all_of(a.elements, [](double element) { return std::isfinite(element); });
}

Matrix undefined(std::int64_t rows, std::int64_t columns) {
  Matrix result(rows, columns);
  std::ranges::fill(result.elements, kNaN);
  return result;
}

Matrix transposed(const Matrix& a) {
  Matrix result(a.columns, a.rows);
  for (int j = 0; j < a.columns; ++j)
    for (int i = 0; i < a.rows; ++i) result(j, i) = a(i, j);
  return result;
}

Matrix matrix_at(const Tensor& tensor, std::int64_t index) {
  Matrix matrix(tensor.shape()[tensor.rank() - 2], tensor.shape().back());
  const double* next = tensor.data<double>() + index * matrix.elements.size();
  for (int i = 0; i < matrix.rows; ++i)
    for (int j = 0; j < matrix.columns; ++j) matrix(i, j) = *next++;
  return matrix;
}

void store_matrix(const Matrix& matrix, Tensor& tensor, std::int64_t index) {
  double* next = tensor.mutable_data<double>() + index * matrix.elements.size();
  for (int i = 0; i < matrix.rows; ++i)
    for (int j = 0; j < matrix.columns; ++j) *next++ = matrix(i, j);
}

Matrix solve(Matrix a, Matrix b, Structure structure) {
  if (structure == Structure::General && is_for_device(a)) {
    device_factorizer->solve(a, b);
    return b;
  }
  if (structure == Structure::General) {
    const std::vector<int> pivots = factor_lu(a);
    for (int k = 0; k < a.rows; ++k) swap_rows(b, k, pivots[k] - 1);
    substitute(a, b, /*is_lower=*/true, /*has_unit_diagonal=*/true);
  }
  substitute(a, b, structure == Structure::Lower, /*has_unit_diagonal=*/false);
  return b;
}

double determinant(Matrix a) {
  // The exponents add up apart, so that nothing overflows on the way to a result that does not.
  double fraction = 1;
  int exponent = 0;
  for (const double factor : signed_pivots(std::move(a))) {
    int shift = 0;
    fraction = std::frexp(fraction * factor, &shift);
    exponent += shift;
  }
  return std::ldexp(fraction, exponent) + 0.0;
}

Matrix sign_and_log_determinant(Matrix a) {
  Matrix result(2, 1);
  result(0, 0) = 1;
  for (const double factor : signed_pivots(std::move(a))) {
    result(0, 0) = result(0, 0) * (factor == 0 ? 0 : std::copysign(1, factor)) + 0.0;
    result(1, 0) += std::log(std::abs(factor));
  }
  return result;
}

Matrix cholesky(Matrix a) {
  const int n = a.rows;
  for (int j = 1; j < n; ++j) std::fill_n(&a(0, j), j, 0.0);
  if (is_for_device(a)) return device_factorizer->cholesky(a) == 0 ? a : undefined(n, n);
  if (is_for_lapack(a)) return lapack("dpotrf_", "L", &n, a.elements.data(), &n) == 0 ? a : undefined(n, n);
  for (int j = 0; j < n; ++j) {
    for (int k = 0; k < j; ++k)
      for (int i = j; i < n; ++i) a(i, j) -= a(i, k) * a(j, k);
    if (!(a(j, j) > 0)) return undefined(n, n);
    a(j, j) = std::sqrt(a(j, j));
    for (int i = j + 1; i < n; ++i) a(i, j) /= a(j, j);
  }
  return a;
}

Matrix orthogonal_factor(Matrix a) {
  if (is_for_device(a)) {
    device_factorizer->orthogonalize(a);
    return a;
  }
  const int m = a.rows;
  const int n = a.columns;
  std::vector<double> scales(n);
  double* data = a.elements.data();
  with_workspace(
      [&](double* work, int* size) { return lapack("dgeqrf_", &m, &n, data, &m, scales.data(), work, size); });
  with_workspace(
      [&](double* work, int* size) { return lapack("dorgqr_", &m, &n, &n, data, &m, scales.data(), work, size); });
  return a;
}

Matrix symmetric_eigensystem(Matrix a) {
  const int n = a.rows;
  for (int j = 1; j < n; ++j) std::fill_n(&a(0, j), j, 0.0);
  Matrix values(1, n);
  const int integer_size = 3 + 5 * n;
  std::vector<int> integers(integer_size);
  const auto routine = [&](double* work, int* size) {
    return lapack("dsyevd_", "V", "L", &n, a.elements.data(), &n, values.elements.data(), work, size, integers.data(),
                  &integer_size);
  };
  const bool has_answer =
      is_finite(a) && (is_for_device(a) ? device_factorizer->diagonalize(a, values) : with_workspace(routine)) == 0;
  return has_answer ? stacked({&values, &a}) : undefined(1 + n, n);
}

Matrix singular_system(Matrix a) {
  const bool is_wide = a.rows < a.columns;
  if (is_wide) a = transposed(a);
  const int m = a.rows;
  const int n = a.columns;
  Matrix values(1, n);
  Matrix u(m, n);
  Matrix v(n, n);
  std::vector<int> integers(std::size_t{8} * n);
  const auto routine = [&](double* work, int* size) {
    return lapack("dgesdd_", "S", &m, &n, a.elements.data(), &m, values.elements.data(), u.elements.data(), &m,
                  v.elements.data(), &n, work, size, integers.data());
  };
  if (!is_finite(a) ||
      (is_for_device(a) ? device_factorizer->decompose(a, values, u, v) : with_workspace(routine)) != 0)
    return undefined(std::int64_t{1} + n + m, n);
  v = transposed(v);
  return is_wide ? stacked({&values, &u, &v}) : stacked({&values, &v, &u});
}

Matrix eigensystem(Matrix a) {
  const int n = a.rows;
  Matrix real(1, n);
  Matrix imaginary(1, n);
  Matrix vectors(n, n);
  const auto routine = [&](double* work, int* size) {
    return lapack("dgeev_", "N", "V", &n, a.elements.data(), &n, real.elements.data(), imaginary.elements.data(),
                  vectors.elements.data(), &n, vectors.elements.data(), &n, work, size);
  };
  if (n == 0 || !is_finite(a) || with_workspace(routine) != 0) return undefined(2 + std::int64_t{2} * n, n);
  // LAPACK gives the vectors of a conjugate pair as one real and one imaginary column.
  Matrix imaginary_vectors(n, n);
  for (int j = 0; j + 1 < n; ++j) {
    for (int i = 0; i < n && imaginary(0, j) > 0; ++i) {
      imaginary_vectors(i, j) = std::exchange(vectors(i, j + 1), vectors(i, j));
      imaginary_vectors(i, j + 1) = 0.0 - imaginary_vectors(i, j);
    }
  }
  return stacked({&real, &vectors, &imaginary, &imaginary_vectors});
}

}  // namespace msc::ir
