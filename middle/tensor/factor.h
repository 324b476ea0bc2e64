// Factors of one dense matrix. Small ones are computed here; the others by LAPACK, which is opened when first needed.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "middle/tensor/tensor.h"

namespace msc::ir {

// Column-major, as LAPACK has it.
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::int64_t rows, std::int64_t columns);  // Of zeros.

  double& operator()(int row, int column) { return elements[row + static_cast<std::size_t>(column) * rows]; }
  double operator()(int row, int column) const { return elements[row + static_cast<std::size_t>(column) * rows]; }

  int rows = 0;
  int columns = 0;
  std::vector<double> elements;
};

bool is_finite(const Matrix& a);
Matrix undefined(std::int64_t rows, std::int64_t columns);  // Of NaNs.
Matrix transposed(const Matrix& a);

// One matrix of a float64 tensor, whose leading axes are flattened.
Matrix matrix_at(const Tensor& tensor, std::int64_t index);
void store_matrix(const Matrix& matrix, Tensor& tensor, std::int64_t index);

enum class Structure : std::uint8_t { General, Lower, Upper };

// A device's versions of LAPACK's routines. Those that give a status give 0 for success.
class Factorizer {
 public:
  virtual ~Factorizer() = default;

  virtual bool accepts(const Matrix& a) = 0;
  virtual void factor_lu(Matrix& a, std::vector<int>& pivots) = 0;
  virtual void solve(const Matrix& a, Matrix& b) = 0;
  virtual int cholesky(Matrix& a) = 0;
  virtual void orthogonalize(Matrix& a) = 0;
  virtual int diagonalize(Matrix& a, Matrix& values) = 0;
  virtual int decompose(const Matrix& a, Matrix& values, Matrix& u, Matrix& v_transposed) = 0;
};

// A device sets it while it runs an operation, and then gets the matrices that it accepts.
inline constinit Factorizer* device_factorizer = nullptr;

// A matrix that has no such factor gives infinities or NaNs.
Matrix solve(Matrix a, Matrix b, Structure structure);
double determinant(Matrix a);
Matrix sign_and_log_determinant(Matrix a);
Matrix cholesky(Matrix a);

// The determinant's gradient, differentiated once along each direction.
Matrix cofactors(const Matrix& a, std::span<const Matrix> directions);

// These throw OpError (RuntimeError) where there is no LAPACK. Several results are stacked, as opcode.h says.
Matrix orthogonal_factor(Matrix a);
Matrix symmetric_eigensystem(Matrix a);
Matrix singular_system(Matrix a);
Matrix eigensystem(Matrix a);

}  // namespace msc::ir
