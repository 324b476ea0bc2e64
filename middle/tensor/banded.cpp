// Gaussian elimination within a band, in time and memory that are linear in the order of the matrix.
#include <algorithm>
#include <cmath>
#include <utility>

#include "middle/tensor/factor.h"
#include "middle/tensor/lapack.h"

namespace msc::ir {
namespace {

// In LAPACK's layout, with room above the band for the rows that pivoting moves up.
struct Band {
  Band(int order, int lower, int upper)
      : lower(lower), upper(upper), columns(std::int64_t{2} * lower + upper + 1, order) {}
  double& operator()(int i, int j) { return columns(lower + upper + i - j, j); }

  int lower;
  int upper;
  Matrix columns;
};

Band unpacked(const Matrix& band, int upper, bool is_transposed) {
  const int n = band.columns;
  const int lower = band.rows - 1 - upper;
  Band a = is_transposed ? Band(n, upper, lower) : Band(n, lower, upper);
  for (int j = 0; j < n; ++j)
    for (int i = std::max(j - upper, 0); i <= j + std::min(lower, n - 1 - j); ++i)
      (is_transposed ? a(j, i) : a(i, j)) = band(upper + i - j, j);
  return a;
}

// Makes `a` upper triangular, and does the same to the rows of `b`. False if it finds no pivot.
bool eliminate(Band& a, Matrix& b, bool is_definite) {
  const int n = b.rows;
  int reach = 0;  // The last column that a row so far extends to.
  for (int k = 0; k < n; ++k) {
    const int last = k + std::min(a.lower, n - 1 - k);
    int best = k;
    for (int i = k + 1; i <= last && !is_definite; ++i)
      if (std::abs(a(i, k)) > std::abs(a(best, k))) best = i;
    const double pivot = a(best, k);
    if (is_definite ? pivot <= 0 : pivot == 0) return false;
    reach = std::max(reach, best + std::min(a.upper, n - 1 - best));
    std::swap(a(k, k), a(best, k));
    for (int i = k + 1; i <= last; ++i) a(i, k) /= pivot;
    const auto update = [&](auto& matrix, int j) {
      std::swap(matrix(k, j), matrix(best, j));
      const double lead = matrix(k, j);
      for (int i = k + 1; i <= last; ++i) matrix(i, j) -= a(i, k) * lead;
    };
    for (int j = k + 1; j <= reach; ++j) update(a, j);
    for (int j = 0; j < b.columns; ++j) update(b, j);
  }
  return true;
}

}  // namespace

Matrix solve_banded(const Matrix& band, Matrix b, int upper, BandUse use) {
  Band a = unpacked(band, upper, use == BandUse::Transposed);
  const int n = b.rows;
  if (use != BandUse::Definite && is_for_lapack(a.lower)) {
    std::vector<int> pivots(n);
    const int status = lapack("dgbsv_", &n, &a.lower, &a.upper, &b.columns, a.columns.data(), &a.columns.rows,
                              pivots.data(), b.data(), &n);
    return status == 0 ? b : undefined(n, b.columns);
  }
  if (!eliminate(a, b, use == BandUse::Definite)) return undefined(n, b.columns);
  for (int j = 0; j < b.columns; ++j) {
    for (int k = n - 1; k >= 0; --k) {
      const double solved = b(k, j) /= a(k, k);
      for (int i = std::max(k - a.lower - a.upper, 0); i < k; ++i) b(i, j) -= solved * a(i, k);
    }
  }
  return b;
}

}  // namespace msc::ir
