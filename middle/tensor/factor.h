// Factors of one dense matrix. Small ones are computed here; the others by LAPACK, which is opened when first needed.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "middle/tensor/dense.h"

namespace msc::ir {

enum class Structure : std::uint8_t { General, Lower, Upper };

// Which system a band stands for. A Definite one is solved with no pivoting, and only if every pivot is positive.
enum class BandUse : std::uint8_t { General, Transposed, Definite };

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
inline bool is_for_device(const Matrix& a) { return device_factorizer && device_factorizer->accepts(a); }

// A matrix that has no such factor gives infinities or NaNs.
Matrix solve(Matrix a, Matrix b, Structure structure);
Matrix solve_banded(const Matrix& band, Matrix b, int upper, BandUse use);
double determinant(Matrix a);
Matrix sign_and_log_determinant(Matrix a);
Matrix cholesky(Matrix a);
template <class T>
Dense<T> pivots_and_triangles(Dense<T> a);

// As `solve`, for row-major matrices, and in place: a copy would cost more than the solution.
void solve_triangular(const double* a, double* b, std::int64_t order, std::int64_t columns, bool is_lower);

// The determinant's gradient, differentiated once along each direction.
Matrix cofactors(const Matrix& a, std::span<const Matrix> directions);

// These throw OpError (RuntimeError) where there is no LAPACK. Several results are stacked, as opcode.h says.
template <class T>
Dense<T> orthogonal_factor(Dense<T> a);
template <class T>
Dense<T> symmetric_eigensystem(Dense<T> a);
template <class T>
Dense<T> singular_system(Dense<T> a);
ComplexMatrix eigensystem(Matrix a);
ComplexMatrix eigensystem(ComplexMatrix a);
template <class T>
Dense<T> solve_sylvester(Dense<T> a, Dense<T> b, Dense<T> c);
template <class T>
ComplexMatrix square_root(Dense<T> a);

}  // namespace msc::ir
