// One dense matrix, real or complex, as the routines that factor it hold it.
#pragma once

#include <algorithm>
#include <complex>
#include <cstdint>
#include <limits>
#include <vector>

#include "middle/tensor/error.h"
#include "middle/tensor/tensor.h"

namespace msc::ir {

// Column-major, as LAPACK has it.
template <class T>
class Dense {
 public:
  Dense() = default;
  Dense(std::int64_t rows, std::int64_t columns, T value = {})
      : rows(static_cast<int>(rows)), columns(static_cast<int>(columns)) {
    if (this->rows != rows || this->columns != columns)
      throw OpError{"MemoryError", "the matrix is too large to factor"};
    elements.resize(rows * columns, value);
  }

  T& operator()(int row, int column) { return elements[row + static_cast<std::size_t>(column) * rows]; }
  T operator()(int row, int column) const { return elements[row + static_cast<std::size_t>(column) * rows]; }
  T* data() { return elements.data(); }

  int rows = 0;
  int columns = 0;
  std::vector<T> elements;
};

using Matrix = Dense<double>;
using ComplexMatrix = Dense<std::complex<double>>;

template <class T>
constexpr bool kIsReal = std::is_same_v<T, double>;

template <class T>
bool is_finite(const Dense<T>& a) {
  return std::ranges::all_of(a.elements,
                             [](T x) { return std::isfinite(std::real(x)) && std::isfinite(std::imag(x)); });
}

// Of NaNs.
template <class T = double>
Dense<T> undefined(std::int64_t rows, std::int64_t columns) {
  return {rows, columns, T{1} * std::numeric_limits<double>::quiet_NaN()};
}

// Complex elements are conjugated too.
template <class T>
Dense<T> transposed(const Dense<T>& a) {
  Dense<T> result(a.columns, a.rows);
  for (int j = 0; j < a.columns; ++j) {
    for (int i = 0; i < a.rows; ++i) {
      result(j, i) = a(i, j);
      if constexpr (!kIsReal<T>) result(j, i) = std::conj(a(i, j));
    }
  }
  return result;
}

// The rows of each part, beneath those of the one before.
template <class T>
Dense<T> stacked(std::initializer_list<const Dense<T>*> parts) {
  std::int64_t rows = 0;
  for (const Dense<T>* part : parts) rows += part->rows;
  Dense<T> result(rows, parts.begin()[0]->columns);
  T* next = result.data();
  for (std::int64_t j = 0; j < result.columns; ++j)
    for (const Dense<T>* part : parts) next = std::copy_n(part->elements.data() + j * part->rows, part->rows, next);
  return result;
}

template <class T>
Dense<T> converted(const Matrix& a) {
  Dense<T> result(a.rows, a.columns);
  std::ranges::copy(a.elements, result.data());
  return result;
}

ComplexMatrix from_parts(const Matrix& real, const Matrix& imaginary);
Matrix stacked_parts(const ComplexMatrix& a);  // The real part, then the imaginary one.

// One matrix of a float64 tensor, whose leading axes are flattened.
Matrix matrix_at(const Tensor& tensor, std::int64_t index);
void store_matrix(const Matrix& matrix, Tensor& tensor, std::int64_t index);

}  // namespace msc::ir
