// Triangular factors, and what they solve.
#include "middle/tensor/factor.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "middle/tensor/lapack.h"

namespace msc::ir {
namespace {

template <class T>
void swap_rows(Dense<T>& a, int first, int second) {
  for (int j = 0; j < a.columns && first != second; ++j) std::swap(a(first, j), a(second, j));
}

// What LAPACK compares to choose a pivot.
template <class T>
double size_of(T x) {
  return std::abs(std::real(x)) + std::abs(std::imag(x));
}

// Leaves L and U in `a`, and gives the row, counted from 1, that each step swapped in.
template <class T>
std::vector<int> factor_lu(Dense<T>& a) {
  const int m = a.rows;
  const int n = a.columns;
  const int steps = std::min(m, n);
  std::vector<int> pivots(steps);
  if constexpr (kIsReal<T>) {
    if (m == n && is_for_device(a)) {
      device_factorizer->factor_lu(a, pivots);
      return pivots;
    }
  }
  if (is_for_lapack(steps)) {
    lapack(kIsReal<T> ? "dgetrf_" : "zgetrf_", &m, &n, a.data(), &m, pivots.data());
    return pivots;
  }
  for (int k = 0; k < steps; ++k) {
    int best = k;
    for (int i = k + 1; i < m; ++i)
      if (size_of(a(i, k)) > size_of(a(best, k))) best = i;
    pivots[k] = best + 1;
    swap_rows(a, k, best);
    if (a(k, k) == 0.0) continue;
    for (int i = k + 1; i < m; ++i) a(i, k) /= a(k, k);
    for (int j = k + 1; j < n; ++j)
      for (int i = k + 1; i < m; ++i) a(i, j) -= a(i, k) * a(k, j);
  }
  return pivots;
}

void substitute(Matrix& a, Matrix& b, bool is_lower, bool has_unit_diagonal) {
  const int n = a.rows;
  if (is_for_lapack(n)) {
    if (lapack("dtrtrs_", is_lower ? "L" : "U", "N", has_unit_diagonal ? "U" : "N", &n, &b.columns, a.data(), &n,
               b.data(), &n) != 0)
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

}  // namespace

Matrix solve(Matrix a, Matrix b, Structure structure) {
  if (structure == Structure::General && is_for_device(a)) {
    device_factorizer->solve(a, b);
    return b;
  }
  if (structure == Structure::General) {
    const std::vector<int> pivots = factor_lu(a);
    for (int j = 0; j < b.columns; ++j)
      for (int k = 0; k < a.rows; ++k) std::swap(b(k, j), b(pivots[k] - 1, j));
    substitute(a, b, /*is_lower=*/true, /*has_unit_diagonal=*/true);
  }
  substitute(a, b, structure == Structure::Lower, /*has_unit_diagonal=*/false);
  return b;
}

void solve_triangular(const double* a, double* b, std::int64_t order, std::int64_t columns, bool is_lower) {
  if (is_for_lapack(order) && std::in_range<int>(std::max(order, columns))) {
    // To BLAS the matrices are transposed, so the system is x' a' = b'.
    const int n = static_cast<int>(order);
    const int count = static_cast<int>(columns);
    const char* triangle = is_lower ? "U" : "L";
    const double one = 1;
    if (count == 1) return blas("dtrsv_", triangle, "T", "N", &n, a, &n, b, &count);
    return blas("dtrsm_", "R", triangle, "N", "N", &count, &n, &one, a, &n, b, &count);
  }
  for (std::int64_t step = 0; step < order; ++step) {
    const std::int64_t i = is_lower ? step : order - 1 - step;
    double* row = b + i * columns;
    for (std::int64_t earlier = 0; earlier < step; ++earlier) {
      const std::int64_t k = is_lower ? earlier : order - 1 - earlier;
      for (std::int64_t j = 0; j < columns; ++j) row[j] -= a[i * order + k] * b[k * columns + j];
    }
    for (std::int64_t j = 0; j < columns; ++j) row[j] /= a[i * order + i];
  }
}

template <class T>
Dense<T> pivots_and_triangles(Dense<T> a) {
  const std::vector<int> pivots = factor_lu(a);
  Dense<T> result(a.rows, std::int64_t{2} + a.columns);
  for (int i = 0; i < a.rows; ++i) result(i, 0) = result(i, 1) = i;
  for (int k = 0; k < std::ssize(pivots); ++k) {
    result(k, 0) = pivots[k] - 1;
    std::swap(result(k, 1), result(pivots[k] - 1, 1));
  }
  std::ranges::copy_backward(a.elements, result.elements.end());
  return result;
}
template Matrix pivots_and_triangles(Matrix);
template ComplexMatrix pivots_and_triangles(ComplexMatrix);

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
  if (is_for_lapack(n)) return lapack("dpotrf_", "L", &n, a.data(), &n) == 0 ? a : undefined(n, n);
  for (int j = 0; j < n; ++j) {
    for (int k = 0; k < j; ++k)
      for (int i = j; i < n; ++i) a(i, j) -= a(i, k) * a(j, k);
    if (!(a(j, j) > 0)) return undefined(n, n);
    a(j, j) = std::sqrt(a(j, j));
    for (int i = j + 1; i < n; ++i) a(i, j) /= a(j, j);
  }
  return a;
}

}  // namespace msc::ir
