// The gamma function and its ratios, on which most of the others build.
#pragma once

#include "middle/special/methods.h"

namespace msc::special {

constexpr double kLargestGamma = 170;  // Gamma is finite up to here, and so is its reciprocal.
constexpr double kStirling = 10;       // Stirling's series has converged from here on.

template <class T>
bool is_pole(const T& x) {
  return x <= 0 && is_whole(x);
}

// The logarithm of the magnitude.
template <class T>
T log_gamma(const T& x) {
  int sign = 0;  // std::lgamma would write it to a global, from several threads.
  const double at = value_of(x);
  return compose(x, ::lgamma_r(at, &sign), [&](int k) { return polygamma(at, k - 1) / factorial(k); });
}

// Gamma(x) over its value.
template <class T>
T relative_gamma(const T& x) {
  if (!varies(x)) return 1;
  return exp(compose(x, 0, [&](int k) { return polygamma(value_of(x), k - 1) / factorial(k); }));
}

// For |mu| <= 1/2, the pair (odd, even) for which 1 / Gamma(1 + mu) is even - mu odd. Both are even functions.
template <class T>
std::pair<T, T> temme_gammas(const T& mu) {
  constexpr std::int64_t kOrder[] = {25};
  static const Jet::Layout layout(kOrder);
  static const Jet taylor = 1 / relative_gamma(Jet(1, layout, 0));
  T odd = 0, even = 0;
  for (int k = mu == 0 && !varies(mu) ? 0 : kOrder[0] - 1; k >= 0; k -= 2) {
    odd = odd * (mu * mu) - taylor[k + 1];
    even = even * (mu * mu) + taylor[k];
  }
  return {odd, even};
}

double gamma_value(double x);

template <class T>
T gamma(const T& x) {
  return gamma_value(value_of(x)) * relative_gamma(x);
}

// 1 / Gamma(x), which is smooth at the poles.
template <class T>
T rgamma(const T& x) {
  const double y = is_pole(x) || is_infinite(x) ? 0 : 1 / gamma_value(value_of(x));
  if (!varies(x) || is_infinite(x)) return y;
  return x > 0.5 ? y / relative_gamma(x) : with_value(sin_pi(x) * gamma(1 - x) / kPi, y);
}

inline double gamma_sign(double x) { return x > 0 ? 1 : parity(std::floor(x)); }

// What Stirling's formula leaves of log Gamma is a polynomial in 1 / x. This gives it at `u`, and its divided
// difference between `u` and `v`.
template <class T>
std::pair<T, T> stirling_polynomial(const T& u, const T& v) {
  T sum = 0, difference = 0;
  for (int k = std::size(kBernoulli); k > 0; --k) {
    difference = difference * (v * v) + sum;
    sum = sum * (u * u) + kBernoulli[k - 1] / (2 * k * (2 * k - 1));
  }
  return {u * sum, sum + v * (u + v) * difference};
}

template <class T>
T stirling_rest(const T& x) {
  return stirling_polynomial<T>(1 / x, 0).first;
}

// log(Gamma(z + m) / Gamma(z)), for positive z and z + m. It keeps its digits where m is small beside z.
template <class T>
T log_rising(T z, const T& m) {
  if (m < 0) return -log_rising<T>(z + m, -m);
  if (z < kStirling && m > 0.5) return log_gamma(z + m) - log_gamma(z);
  T excess = 0;  // Of the product of the steps up, over 1.
  for (; z < kStirling; z = z + 1) excess = excess + m / z * (1 + excess);
  const T end = z + m, share = m / z;
  const T rest = share / end * stirling_polynomial<T>(1 / z, 1 / end).second;
  return m * log(end) + z * log1pmx(share) - 0.5 * log1p(share) - rest - log1p(excess);
}

// The logarithm of the magnitude.
template <class T>
T log_beta(const T& a, const T& b) {
  if (a > b) return log_beta(b, a);
  if (b == kInfinity && a > 0) return -kInfinity;
  if (b > kStirling && a + b > 0) return log_gamma(a) - log_rising(b, a);
  return log_gamma(a) + log_gamma(b) - log_gamma(a + b);
}

// The upper incomplete gamma function over x^a exp(-x), by Legendre's continued fraction. `x` may be complex.
template <class T, class X>
X upper_gamma_fraction(const T& a, const X& x) {
  const X first = x - a + 1;
  return continued_fraction(first, [&](double k) { return std::pair<T, X>(k * (a - k), first + 2 * k); });
}

}  // namespace msc::special
