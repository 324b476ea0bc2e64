// Orthogonal factors, eigensystems and singular systems. They use NumPy's routines, so vectors have NumPy's signs.
#include <algorithm>
#include <utility>

#include "middle/tensor/factor.h"
#include "middle/tensor/lapack.h"

namespace msc::ir {
namespace {

using Complex = std::complex<double>;

// Whether the lower triangle has nothing beneath its first subdiagonal.
bool is_tridiagonal(const Matrix& a) {
  for (int j = 0; j < a.columns; ++j)
    for (int i = j + 2; i < a.rows; ++i)
      if (a(i, j) != 0) return false;
  return true;
}

// These replace `a` by its vectors, and give a status.
int diagonalize(Matrix& a, Matrix& values) {
  if (is_for_device(a)) return device_factorizer->diagonalize(a, values);
  const int n = a.rows;
  const int integer_size = 3 + 5 * n;
  std::vector<int> integers(integer_size);
  if (!is_tridiagonal(a)) {
    return with_workspace<double>([&](double* work, int* size) {
      return lapack("dsyevd_", "V", "L", &n, a.data(), &n, values.data(), work, size, integers.data(), &integer_size);
    });
  }
  // Most of the time of dsyevd goes to reach this form.
  std::vector<double> below(n);
  for (int j = 0; j < n; ++j) values(0, j) = a(j, j);
  for (int j = 0; j + 1 < n; ++j) below[j] = a(j + 1, j);
  return with_workspace<double>([&](double* work, int* size) {
    return lapack("dstevd_", "V", &n, values.data(), below.data(), a.data(), &n, work, size, integers.data(),
                  &integer_size);
  });
}

int diagonalize(ComplexMatrix& a, Matrix& values) {
  const int n = a.rows;
  Matrix reals(1, 1 + n * (5 + std::int64_t{2} * n));
  const int integer_size = 3 + 5 * n;
  std::vector<int> integers(integer_size);
  return with_workspace<Complex>([&](Complex* work, int* size) {
    return lapack("zheevd_", "V", "L", &n, a.data(), &n, values.data(), work, size, reals.data(), &reals.columns,
                  integers.data(), &integer_size);
  });
}

template <class T>
int decompose(Dense<T>& a, Matrix& values, Dense<T>& u, Dense<T>& v_transposed) {
  const int m = a.rows;
  const int n = a.columns;
  const int k = values.columns;
  if constexpr (kIsReal<T>) {
    if (is_for_device(a)) {
      if (m >= n) return device_factorizer->decompose(a, values, u, v_transposed);
      Matrix v(n, k);
      const int status = device_factorizer->decompose(transposed(a), values, v, u);
      u = transposed(u);
      v_transposed = transposed(v);
      return status;
    }
  }
  std::vector<int> integers(std::size_t{8} * k);
  std::vector<double> reals(kIsReal<T> ? 0 : k * (std::size_t{2} * (m + n) + std::size_t{5} * k + 7));
  return with_workspace<T>([&](T* work, int* size) {
    const auto call = [&](const char* name, auto... more_space) {
      return lapack(name, "S", &m, &n, a.data(), &m, values.data(), u.data(), &m, v_transposed.data(), &k, work, size,
                    more_space...);
    };
    return kIsReal<T> ? call("dgesdd_", integers.data()) : call("zgesdd_", reals.data(), integers.data());
  });
}

}  // namespace

template <class T>
Dense<T> orthogonal_factor(Dense<T> a) {
  if constexpr (kIsReal<T>) {
    if (is_for_device(a)) {
      device_factorizer->orthogonalize(a);
      return a;
    }
  }
  const int m = a.rows;
  const int n = a.columns;
  std::vector<T> scales(n);
  with_workspace<T>([&](T* work, int* size) {
    return lapack(kIsReal<T> ? "dgeqrf_" : "zgeqrf_", &m, &n, a.data(), &m, scales.data(), work, size);
  });
  with_workspace<T>([&](T* work, int* size) {
    return lapack(kIsReal<T> ? "dorgqr_" : "zungqr_", &m, &n, &n, a.data(), &m, scales.data(), work, size);
  });
  return a;
}

template <class T>
Dense<T> symmetric_eigensystem(Dense<T> a) {
  const int n = a.rows;
  for (int j = 1; j < n; ++j) std::fill_n(&a(0, j), j, T{});
  Matrix values(1, n);
  if (!is_finite(a) || diagonalize(a, values) != 0) return undefined<T>(std::int64_t{1} + n, n);
  const Dense<T> row = converted<T>(values);
  return stacked<T>({&row, &a});
}

template <class T>
Dense<T> singular_system(Dense<T> a) {
  const int k = std::min(a.rows, a.columns);
  Matrix values(1, k);
  Dense<T> u(a.rows, k);
  Dense<T> v(k, a.columns);
  if (!is_finite(a) || decompose(a, values, u, v) != 0) return undefined<T>(std::int64_t{1} + a.columns + a.rows, k);
  v = transposed(v);
  const Dense<T> row = converted<T>(values);
  return stacked<T>({&row, &v, &u});
}

ComplexMatrix eigensystem(Matrix a) {
  const int n = a.rows;
  Matrix real(1, n);
  Matrix imaginary(1, n);
  Matrix vectors(n, n);
  const auto routine = [&](double* work, int* size) {
    return lapack("dgeev_", "N", "V", &n, a.data(), &n, real.data(), imaginary.data(), vectors.data(), &n,
                  vectors.data(), &n, work, size);
  };
  if (!is_finite(a) || with_workspace<double>(routine) != 0) return undefined<Complex>(std::int64_t{1} + n, n);
  // LAPACK gives the vectors of a conjugate pair as one real and one imaginary column.
  Matrix imaginary_vectors(n, n);
  for (int j = 0; j + 1 < n; ++j) {
    for (int i = 0; i < n && imaginary(0, j) > 0; ++i) {
      imaginary_vectors(i, j) = std::exchange(vectors(i, j + 1), vectors(i, j));
      imaginary_vectors(i, j + 1) = 0.0 - imaginary_vectors(i, j);
    }
  }
  return from_parts(stacked<double>({&real, &vectors}), stacked<double>({&imaginary, &imaginary_vectors}));
}

ComplexMatrix eigensystem(ComplexMatrix a) {
  const int n = a.rows;
  ComplexMatrix values(1, n);
  ComplexMatrix vectors(n, n);
  std::vector<double> reals(std::size_t{2} * n);
  const auto routine = [&](Complex* work, int* size) {
    return lapack("zgeev_", "N", "V", &n, a.data(), &n, values.data(), vectors.data(), &n, vectors.data(), &n, work,
                  size, reals.data());
  };
  if (!is_finite(a) || with_workspace<Complex>(routine) != 0) return undefined<Complex>(std::int64_t{1} + n, n);
  return stacked<Complex>({&values, &vectors});
}

template Matrix orthogonal_factor(Matrix);
template Matrix symmetric_eigensystem(Matrix);
template Matrix singular_system(Matrix);
template ComplexMatrix orthogonal_factor(ComplexMatrix);
template ComplexMatrix symmetric_eigensystem(ComplexMatrix);
template ComplexMatrix singular_system(ComplexMatrix);

}  // namespace msc::ir
