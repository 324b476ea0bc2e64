// The derivatives of the determinant. It is a polynomial, so they exist at a singular matrix too.
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>
#include <tuple>
#include <utility>

#include "middle/tensor/factor.h"

namespace msc::ir {
namespace {

// inverse(left) x inverse(right)', for two triangles.
Matrix solve_both_sides(const Matrix& left, Matrix x, const Matrix& right, Structure structure) {
  return transposed(solve(right, transposed(solve(left, std::move(x), structure)), structure));
}

// Elimination with complete pivoting: a[rows, columns] = left diag(pivots) right'. Both triangles are lower, with ones
// on the diagonal and nothing larger beneath it, so all that is singular about `a` is in the pivots.
struct Elimination {
  explicit Elimination(Matrix a) : left(a.rows, a.rows), right(a.rows, a.rows), rows(a.rows), columns(a.rows) {
    std::iota(rows.begin(), rows.end(), 0);
    std::iota(columns.begin(), columns.end(), 0);
    for (int k = 0; k < a.rows; ++k) {
      bring_largest(a, k);
      pivots.push_back(a(k, k));
      left(k, k) = right(k, k) = 1;
      if (a(k, k) == 0) continue;
      for (int i = k + 1; i < a.rows; ++i) {
        left(i, k) = a(i, k) / a(k, k);
        right(i, k) = a(k, i) / a(k, k);
      }
      for (int j = k + 1; j < a.rows; ++j)
        for (int i = k + 1; i < a.rows; ++i) a(i, j) -= left(i, k) * a(k, j);
    }
  }

  void bring_largest(Matrix& a, int k) {
    int row = k;
    int column = k;
    for (int j = k; j < a.rows; ++j)
      for (int i = k; i < a.rows; ++i)
        if (std::abs(a(i, j)) > std::abs(a(row, column))) std::tie(row, column) = std::pair(i, j);
    for (int j = 0; j < a.rows; ++j) {
      std::swap(a(k, j), a(row, j));
      std::swap(left(k, j), left(row, j));
      std::swap(right(k, j), right(column, j));
    }
    for (int i = 0; i < a.rows; ++i) std::swap(a(i, k), a(i, column));
    std::swap(rows[k], rows[row]);
    std::swap(columns[k], columns[column]);
    if ((row != k) != (column != k)) sign = -sign;
  }

  // A change of `a`, as a change of diag(pivots).
  Matrix push(const Matrix& change) const {
    Matrix permuted(change.rows, change.rows);
    for (int j = 0; j < change.rows; ++j)
      for (int i = 0; i < change.rows; ++i) permuted(i, j) = change(rows[i], columns[j]);
    return solve_both_sides(left, std::move(permuted), right, Structure::Lower);
  }

  // The transpose of `push`.
  Matrix pull(Matrix gradient) const {
    const Matrix permuted = solve_both_sides(transposed(left), gradient, transposed(right), Structure::Upper);
    for (int j = 0; j < gradient.rows; ++j)
      for (int i = 0; i < gradient.rows; ++i) gradient(rows[i], columns[j]) = permuted(i, j);
    return gradient;
  }

  Matrix left;
  Matrix right;
  std::vector<int> rows;
  std::vector<int> columns;
  std::vector<double> pivots;
  int sign = 1;
};

// At a diagonal matrix, a derivative of order k replaces k of the elements by a minor of the directions, and multiplies
// the others. That takes no division. Products are long doubles, whose range keeps a partial one from overflowing.
class DiagonalDerivative {
 public:
  DiagonalDerivative(const std::vector<double>& diagonal, std::vector<Matrix> directions)
      : diagonal_(diagonal),
        directions_(std::move(directions)),
        gradient_(std::ssize(diagonal), std::ssize(diagonal)) {}

  Matrix gradient(int sign) && {
    choose(0, sign);
    return std::move(gradient_);
  }

 private:
  using Set = std::uint64_t;  // Of places in `replaced_`.

  void choose(std::size_t next, long double others) {
    const std::size_t order = directions_.size() + 1;
    if (replaced_.size() == order) {
      const Set all = (Set{1} << order) - 1;
      const auto rest = std::span(diagonal_).subspan(next);
      return expand(directions_, all, all, std::accumulate(rest.begin(), rest.end(), others, std::multiplies()));
    }
    for (std::size_t i = next; i < diagonal_.size() && others != 0; others *= diagonal_[i++]) {
      replaced_.push_back(static_cast<int>(i));
      choose(i + 1, others);
      replaced_.pop_back();
    }
  }

  // Laplace's expansion, with one factor from each direction. The place that is left over is the gradient's.
  void expand(std::span<const Matrix> directions, Set rows, Set columns, long double product) {
    if (directions.empty()) {
      gradient_(first(rows), first(columns)) += static_cast<double>(product);
      return;
    }
    for (Set row = rows; row != 0 && product != 0; row &= row - 1, product = -product) {
      long double term = product;
      for (Set column = columns; column != 0; column &= column - 1, term = -term) {
        expand(directions.subspan(1), rows ^ (row & -row), columns ^ (column & -column),
               term * directions[0](first(row), first(column)));
      }
    }
  }

  int first(Set places) const { return replaced_[std::countr_zero(places)]; }

  const std::vector<double>& diagonal_;
  std::vector<Matrix> directions_;
  std::vector<int> replaced_;
  Matrix gradient_;
};

}  // namespace

Matrix cofactors(const Matrix& a, std::span<const Matrix> directions) {
  const int n = a.rows;
  if (!is_finite(a)) return undefined(n, n);
  if (std::ssize(directions) >= n) return {n, n};
  if (directions.empty()) {
    // The determinant comes from the same pivots as the solution, so that the error in a tiny one cancels.
    Matrix mirrored = transposed(a);
    const double scale = determinant(mirrored);
    Matrix scaled(n, n);
    for (int j = 0; j < n; ++j) scaled(j, j) = scale;
    Matrix result = solve(std::move(mirrored), std::move(scaled), Structure::General);
    if (is_finite(result) && std::isnormal(scale)) return result;
  }
  const Elimination factors(a);
  std::vector<Matrix> pushed;
  for (const Matrix& direction : directions) pushed.push_back(factors.push(direction));
  return factors.pull(DiagonalDerivative(factors.pivots, std::move(pushed)).gradient(factors.sign));
}

}  // namespace msc::ir
