#include "middle/tensor/dense.h"

namespace msc::ir {
namespace {

// Calls `copy(row, column)` for each element, a strip of rows at a time, so that both layouts stay in the cache.
template <class Copy>
void in_strips(const Matrix& a, Copy copy) {
  constexpr int kStrip = 16;
  for (int first = 0; first < a.rows; first += kStrip)
    for (int j = 0; j < a.columns; ++j)
      for (int i = first; i < std::min(first + kStrip, a.rows); ++i) copy(i, j);
}

}  // namespace

ComplexMatrix from_parts(const Matrix& real, const Matrix& imaginary) {
  ComplexMatrix result(real.rows, real.columns);
  std::ranges::transform(real.elements, imaginary.elements, result.data(),
                         [](double x, double y) { return std::complex(x, y); });
  return result;
}

Matrix stacked_parts(const ComplexMatrix& a) {
  Matrix result(std::int64_t{2} * a.rows, a.columns);
  for (int j = 0; j < a.columns; ++j) {
    for (int i = 0; i < a.rows; ++i) {
      result(i, j) = a(i, j).real();
      result(a.rows + i, j) = a(i, j).imag();
    }
  }
  return result;
}

Matrix matrix_at(const Tensor& tensor, std::int64_t index) {
  Matrix matrix(tensor.shape()[tensor.rank() - 2], tensor.shape().back());
  const double* first = tensor.data<double>() + index * matrix.elements.size();
  const std::int64_t stride = matrix.columns;
  in_strips(matrix, [&](int i, int j) { matrix(i, j) = first[i * stride + j]; });
  return matrix;
}

void store_matrix(const Matrix& matrix, Tensor& tensor, std::int64_t index) {
  double* first = tensor.mutable_data<double>() + index * matrix.elements.size();
  const std::int64_t stride = matrix.columns;
  in_strips(matrix, [&](int i, int j) { first[i * stride + j] = matrix(i, j); });
}

}  // namespace msc::ir
