// The functions of the C library, and complex arithmetic, for every number type of jet.h.
#pragma once

#include <numbers>

#include "middle/special/jet.h"

namespace msc::special {

constexpr double kPi = std::numbers::pi;
constexpr double kRootPi = 1 / std::numbers::inv_sqrtpi;
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

using std::abs, std::atan2, std::cos, std::erfc, std::exp, std::expm1, std::log, std::log1p, std::pow, std::sin;
using std::sqrt;

constexpr double factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
constexpr double alternating(int n) { return n % 2 == 0 ? 1 : -1; }
inline double parity(double whole) { return whole / 2 == std::floor(whole / 2) ? 1 : -1; }
constexpr double whole_power(double x, int n) { return n == 0 ? 1 : x * whole_power(x, n - 1); }

template <class T>
bool is_whole(const T& x) {
  return value_of(x) == std::floor(value_of(x));
}

template <class T>
bool is_infinite(const T& x) {
  return std::isinf(value_of(x));
}

template <class T>
bool varies(const T& x) {
  return degree_of(x) > 0;
}

template <class T>
T square(const T& x) {
  return x * x;
}

template <Expansion T>
T abs(const T& x) {
  return x < 0 ? -x : x;
}

template <Expansion T>
T exp(const T& x) {
  const double y = exp(value_of(x));
  return compose(x, y, [&](int k) { return y / factorial(k); });
}

template <Expansion T>
T expm1(const T& x) {
  return with_value(exp(x), expm1(value_of(x)));
}

template <Expansion T>
T log(const T& x) {
  return compose(x, log(value_of(x)), [&](int k) { return -whole_power(-1 / value_of(x), k) / k; });
}

template <Expansion T>
T log1p(const T& x) {
  return with_value(log(1 + x), log1p(value_of(x)));
}

template <Expansion T>
T sqrt(const T& x) {
  const double y = sqrt(value_of(x));
  return compose(x, y, [&](int k) {
    double coefficient = 0.5 / y;
    for (int i = 1; i < k; ++i) coefficient *= (0.5 - i) / ((i + 1) * value_of(x));
    return coefficient;
  });
}

// A whole power has its derivatives at 0 too.
template <Expansion T>
T pow(const T& x, const std::type_identity_t<T>& exponent) {
  const double base = value_of(x), power = value_of(exponent), y = pow(base, power);
  if (varies(exponent) && base != 0) return y * exp(with_value(exponent * log(x), 0));
  return compose(x, y, [&](int k) {
    double binomial = 1;
    for (int i = 0; i < k; ++i) binomial *= (power - i) / (i + 1);
    return binomial == 0 ? 0 : binomial * pow(base, power - k);
  });
}

// The solution of y'' = -y with this value and slope.
template <Expansion T>
T oscillation(const T& x, double value, double slope) {
  return compose(x, value, [&](int k) { return alternating(k / 2) * (k % 2 == 0 ? value : slope) / factorial(k); });
}

template <Expansion T>
T sin(const T& x) {
  return oscillation(x, sin(value_of(x)), cos(value_of(x)));
}

template <Expansion T>
T cos(const T& x) {
  return oscillation(x, cos(value_of(x)), -sin(value_of(x)));
}

template <Expansion T>
T atan2(const T& y, const T& x) {
  const double angle = atan2(value_of(y), value_of(x)), c = cos(angle), s = sin(angle);
  const T turn = (y * c - x * s) / (x * c + y * s);
  return compose(turn, angle, [](int k) { return k % 2 == 0 ? 0 : alternating(k / 2) / k; });
}

template <Expansion T>
T erfc(const T& x) {
  const double at = value_of(x);
  return compose(x, erfc(at), [&](int k) {
    double hermite = 1, before = 0;
    for (int n = 1; n < k; ++n) before = std::exchange(hermite, 2 * at * hermite - 2 * (n - 1) * before);
    return alternating(k) * 2 / kRootPi * exp(-at * at) * hermite / factorial(k);
  });
}

// These two are exactly 0 where they should be.
template <class T>
T sin_pi(const T& x) {
  const double whole = std::nearbyint(value_of(x));
  return parity(whole) * sin(kPi * (x - whole));
}

template <class T>
T cos_pi(const T& x) {
  const double whole = std::nearbyint(value_of(x));
  return parity(whole) * sin(kPi * (0.5 - abs(x - whole)));
}

// log(1 + x) - x. Near 0 it is a series in x / (2 + x), as atanh is.
template <class T>
T log1pmx(const T& x) {
  if (abs(x) > 0.5) return log1p(x) - x;
  const T ratio = x / (2 + x), step = ratio * ratio;
  T power = 2 * ratio, sum = -x * ratio;
  for (double k = 3;; k += 2) {
    power = power * step;
    const T term = power / k;
    if (is_negligible(term, sum)) return sum;
    sum = sum + term;
  }
}

// log(1 - exp(x))
template <class T>
T log1mexp(const T& x) {
  return x > -std::numbers::ln2 ? log(-expm1(x)) : log1p(-exp(x));
}

template <class T>
struct Complex {
  Complex(T real = 0, T imaginary = 0) : re(real), im(imaginary) {}
  Complex(double real)
    requires Expansion<T>
      : re(real), im(0) {}

  friend Complex operator-(const Complex& z) { return {-z.re, -z.im}; }
  friend Complex operator+(const Complex& a, const Complex& b) { return {a.re + b.re, a.im + b.im}; }
  friend Complex operator-(const Complex& a, const Complex& b) { return {a.re - b.re, a.im - b.im}; }
  friend Complex operator*(const Complex& a, const Complex& b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  friend Complex operator*(const std::convertible_to<T> auto& a, const Complex& b) { return {a * b.re, a * b.im}; }
  // The divisor's square must not overflow.
  friend Complex operator/(const Complex& a, const Complex& b) {
    return 1 / (b.re * b.re + b.im * b.im) * (a * Complex(b.re, -b.im));
  }
  friend Complex exp(const Complex& z) { return exp(z.re) * Complex(cos(z.im), sin(z.im)); }
  friend Complex log(const Complex& z) {
    const double size = std::max(abs(value_of(z.re)), abs(value_of(z.im)));
    return {log(size) + 0.5 * log(square<T>(z.re / size) + square<T>(z.im / size)), atan2(z.im, z.re)};
  }
  friend bool is_negligible(const Complex& term, const Complex& sum) {
    return is_negligible(term.re, sum.re) && is_negligible(term.im, sum.im);
  }

  T re;
  T im;
};

}  // namespace msc::special
