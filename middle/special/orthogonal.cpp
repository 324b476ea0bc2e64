// The classical orthogonal polynomials. A whole degree takes the three-term recurrence, and any other the
// hypergeometric function that continues it.
#include "middle/special/gamma.h"
#include "middle/special/hypergeometric.h"
#include "middle/special/table.h"

namespace msc::special {
namespace {

constexpr double kHighestDegree = 1e8;

template <class T>
bool is_degree(const T& n) {
  return is_whole(n) && !varies(n);
}

// From the polynomials of degrees 0 and 1. `next(k, at k, at k - 1)` gives the one of degree k + 1.
template <class T, class Next>
T recur(double n, T before, T current, Next next) {
  if (n <= 0) return n == 0 ? before : T(0);
  if (n > kHighestDegree) return kNan;
  for (double k = 1; k < n; ++k) before = std::exchange(current, next(k, current, before));
  return current;
}

// n + alpha over n.
template <class T>
T leading_binomial(const T& n, const T& alpha) {
  return gamma(n + alpha + 1) * rgamma(n + 1) * rgamma(alpha + 1);
}

template <class T>
T jacobi(const T& n, const T& a, const T& b, const T& x) {
  if (!is_degree(n) || a + b <= -2) return leading_binomial(n, a) * hyp2f1<T>(-n, n + a + b + 1, a + 1, (1 - x) / 2);
  return recur<T>(value_of(n), 1, (a - b + (a + b + 2) * x) / 2, [&](double k, const T& current, const T& before) {
    const T s = 2 * k + a + b;
    return ((s + 1) * (s * (s + 2) * x + (a - b) * (a + b)) * current - 2 * (k + a) * (k + b) * (s + 2) * before) /
           (2 * (k + 1) * (k + a + b + 1) * s);
  });
}

template <class T>
T gegenbauer(const T& n, const T& a, const T& x) {
  if (!is_degree(n)) return leading_binomial<T>(n, 2 * a - 1) * hyp2f1<T>(-n, n + 2 * a, a + 0.5, (1 - x) / 2);
  return recur<T>(value_of(n), 1, 2 * a * x, [&](double k, const T& current, const T& before) {
    return (2 * (k + a) * x * current - (k - 1 + 2 * a) * before) / (k + 1);
  });
}

template <class T>
T legendre(const T& n, const T& x) {
  return gegenbauer<T>(n < -0.5 ? -n - 1 : n, 0.5, x);
}

template <class T>
T chebyshev_first(const T& n, const T& x) {
  if (!is_degree(n)) return hyp2f1<T>(-n, n, 0.5, (1 - x) / 2);
  return recur<T>(abs(value_of(n)), 1, x,
                  [&](double /*k*/, const T& current, const T& before) { return 2 * x * current - before; });
}

template <class T>
T chebyshev_second(const T& n, const T& x) {
  return n < -1 ? -gegenbauer<T>(-n - 2, 1, x) : gegenbauer<T>(n, 1, x);
}

template <class T>
T laguerre(const T& n, const T& a, const T& x) {
  if (a <= -1) return kNan;
  if (!is_degree(n)) return leading_binomial(n, a) * hyp1f1<T>(-n, a + 1, x);
  return recur<T>(value_of(n), 1, 1 + a - x, [&](double k, const T& current, const T& before) {
    return ((2 * k + 1 + a - x) * current - (k + a) * before) / (k + 1);
  });
}

// The physicists' for the scale 2, and the probabilists' for 1.
template <class T>
T hermite(double scale, double n, const T& x) {
  if (n < 0) return kNan;
  return recur<T>(std::trunc(n), 1, scale * x,
                  [&](double k, const T& current, const T& before) { return scale * (x * current - k * before); });
}

// Ferrers's function of a whole order m >= 0 and degree n, times sqrt((n - m)! / (n + m)!), which keeps it below 1.
template <class T>
T normalized_legendre(double n, double m, const T& cosine, const T& sine) {
  if (m > n) return 0;
  if (n > kHighestDegree) return kNan;
  T first = 1;
  for (double k = 1; k <= m; ++k) first = -sqrt(1 - 0.5 / k) * sine * first;
  return recur<T>(n - m, first, sqrt(2 * m + 1) * cosine * first, [&](double k, const T& current, const T& before) {
    return ((2 * (m + k) + 1) * cosine * current - sqrt(k * (k + 2 * m)) * before) / sqrt((k + 1) * (k + 1 + 2 * m));
  });
}

template <class T>
T ferrers(double m, const T& n, const T& x) {
  if (!is_whole(m) || abs(m) > kHighestDegree) return kNan;
  if (n < -0.5) return ferrers<T>(m, -n - 1, x);
  if (m == 0) return legendre(n, x);
  const double order = abs(m);
  const T sine = sqrt((1 - x) * (1 + x));
  T ratio = 1;  // (n + |m|)! / (n - |m|)!
  for (double k = 1; k <= order; ++k) ratio = ratio * ((n + k) * (n - (k - 1)));
  if (!is_degree(n)) {
    const T negative = pow(sine / (1 + x), order) * rgamma(order + 1) * hyp2f1<T>(-n, n + 1, order + 1, (1 - x) / 2);
    return m < 0 ? negative : parity(m) * ratio * negative;
  }
  const T normalized = normalized_legendre(value_of(n), order, x, sine);
  return m > 0 ? normalized * sqrt(value_of(ratio)) : parity(m) * normalized / sqrt(value_of(ratio));
}

// A spherical harmonic at the azimuth 0.
template <class T>
T spherical_legendre(double n, double m, const T& polar) {
  if (!is_whole(n) || !is_whole(m)) return kNan;
  const T normalized = normalized_legendre<T>(n, abs(m), cos(polar), abs(sin(polar)));
  return n < 0 ? T(0) : (m < 0 ? parity(m) : 1) * sqrt((2 * n + 1) / (4 * kPi)) * normalized;
}

// clang-format off
constexpr Function kFunctions[] = {
    function<4, [](auto n, auto a, auto b, auto x) { return jacobi(n, a, b, x); }>("eval_jacobi"),
    function<3, [](auto n, auto a, auto x) { return gegenbauer(n, a, x); }>("eval_gegenbauer"),
    function<2, [](auto n, auto x) { return legendre(n, x); }>("eval_legendre"),
    function<2, [](auto n, auto x) { return chebyshev_first(n, x); }>("eval_chebyt"),
    function<2, [](auto n, auto x) { return chebyshev_second(n, x); }>("eval_chebyu"),
    function<3, [](auto n, auto a, auto x) { return laguerre(n, a, x); }>("eval_genlaguerre"),
    function<2, [](auto n, auto x) { return hermite(2, value_of(n), x); }>("eval_hermite"),
    function<2, [](auto n, auto x) { return hermite(1, value_of(n), x); }>("eval_hermitenorm"),
    function<3, [](auto m, auto n, auto x) { return ferrers(value_of(m), n, x); }>("lpmv"),
    function<3, [](auto n, auto m, auto polar) { return spherical_legendre(value_of(n), value_of(m), polar); }>(
        "sph_legendre_p"),
};
// clang-format on

}  // namespace

Functions orthogonal_functions() { return kFunctions; }

}  // namespace msc::special
