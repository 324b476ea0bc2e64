// What is computed in the basis that makes a matrix triangular: Sylvester's equation, and the square root.
#include <optional>
#include <utility>

#include "middle/tensor/factor.h"
#include "middle/tensor/lapack.h"

namespace msc::ir {
namespace {

using Complex = std::complex<double>;

// a = basis triangle basis'. A real triangle has a 2 x 2 block on its diagonal for each pair of complex eigenvalues.
template <class T>
struct Schur {
  Dense<T> basis;
  Dense<T> triangle;
};

template <class T>
std::optional<Schur<T>> schur_form(Dense<T> a) {
  const int n = a.rows;
  Dense<T> basis(n, n);
  std::vector<T> values(n);
  std::vector<double> reals(n);
  void* const unsorted = nullptr;
  int selected = 0;
  const auto routine = [&](T* work, int* size) {
    const auto call = [&](const char* name, auto... rest) {
      return lapack(name, "V", "N", unsorted, &n, a.data(), &n, &selected, values.data(), rest..., unsorted);
    };
    return kIsReal<T> ? call("dgees_", reals.data(), basis.data(), &n, work, size)
                      : call("zgees_", basis.data(), &n, work, size, reals.data());
  };
  if (!is_finite(a) || with_workspace<T>(routine) != 0) return std::nullopt;
  return Schur<T>{std::move(basis), std::move(a)};
}

template <class T>
Dense<T> product(Dense<T> a, Dense<T> b) {
  Dense<T> result(a.rows, b.columns);
  const T one = 1;
  const T zero = 0;
  blas(kIsReal<T> ? "dgemm_" : "zgemm_", "N", "N", &a.rows, &b.columns, &a.columns, &one, a.data(), &a.rows, b.data(),
       &b.rows, &zero, result.data(), &a.rows);
  return result;
}

Schur<Complex> as_triangular(Schur<Complex> form) { return form; }

// Turns each block until its first axis is an eigenvector. Real eigenvalues stay exactly real, which a complex Schur
// form of the matrix would not keep, and the square root's branch depends on it.
Schur<Complex> as_triangular(const Schur<double>& real) {
  Schur<Complex> form{converted<Complex>(real.basis), converted<Complex>(real.triangle)};
  ComplexMatrix& t = form.triangle;
  for (int k = 0; k + 1 < t.rows; ++k) {
    if (real.triangle(k + 1, k) == 0) continue;
    // LAPACK's blocks are [[a, b], [c, a]] with b c < 0, so a vector is (sqrt|b|, i sqrt|c|).
    const double b = std::abs(real.triangle(k, k + 1));
    const double c = std::abs(real.triangle(k + 1, k));
    const double cosine = std::sqrt(b / (b + c));
    const Complex sine(0, std::sqrt(c / (b + c)));
    const auto turn = [&](Complex& x, Complex& y, Complex by) {
      const Complex first = cosine * x + by * y;
      y = cosine * y + by * x;
      x = first;
    };
    for (int i = 0; i < t.rows; ++i) turn(t(k, i), t(k + 1, i), -sine);
    for (int i = 0; i < t.rows; ++i) turn(t(i, k), t(i, k + 1), sine);
    for (int i = 0; i < t.rows; ++i) turn(form.basis(i, k), form.basis(i, k + 1), sine);
    t(k + 1, k) = 0;
  }
  return form;
}

// The recurrence of Bjorck and Hammarling, a column at a time.
void take_square_root(ComplexMatrix& t) {
  for (int j = 0; j < t.columns; ++j) {
    t(j, j) = std::sqrt(Complex(t(j, j).real(), t(j, j).imag() + 0.0));
    for (int k = j - 1; k >= 0; --k) {
      if (t(k, j) == 0.0) continue;  // Even between two zero eigenvalues.
      const Complex solved = t(k, j) /= t(k, k) + t(j, j);
      for (int i = 0; i < k; ++i) t(i, j) -= t(i, k) * solved;
    }
  }
}

}  // namespace

// The algorithm of Bartels and Stewart.
template <class T>
Dense<T> solve_sylvester(Dense<T> a, Dense<T> b, Dense<T> c) {
  const int m = c.rows;
  const int n = c.columns;
  std::optional<Schur<T>> left = schur_form(std::move(a));
  std::optional<Schur<T>> right = schur_form(std::move(b));
  if (!left || !right) return undefined<T>(m, n);
  c = product(product(transposed(left->basis), std::move(c)), right->basis);
  const int sign = 1;
  double scale = 1;
  lapack(kIsReal<T> ? "dtrsyl_" : "ztrsyl_", "N", "N", &sign, &m, &n, left->triangle.data(), &m, right->triangle.data(),
         &n, c.data(), &m, &scale);
  for (T& element : c.elements) element /= scale;
  return product(product(std::move(left->basis), std::move(c)), transposed(right->basis));
}

template <class T>
ComplexMatrix square_root(Dense<T> a) {
  const int n = a.rows;
  std::optional<Schur<T>> form = schur_form(std::move(a));
  if (!form) return undefined<Complex>(n, n);
  auto [basis, triangle] = as_triangular(*std::move(form));
  bool is_real = kIsReal<T>;
  for (int k = 0; k < n; ++k) is_real &= triangle(k, k).imag() != 0 || triangle(k, k).real() >= 0;
  take_square_root(triangle);
  ComplexMatrix root = product(product(basis, std::move(triangle)), transposed(basis));
  if (is_real)
    for (Complex& element : root.elements) element.imag(0);
  return root;
}

template Matrix solve_sylvester(Matrix, Matrix, Matrix);
template ComplexMatrix solve_sylvester(ComplexMatrix, ComplexMatrix, ComplexMatrix);
template ComplexMatrix square_root(Matrix);
template ComplexMatrix square_root(ComplexMatrix);

}  // namespace msc::ir
