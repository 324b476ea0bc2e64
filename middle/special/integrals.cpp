// The exponential, sine and cosine integrals, the dilogarithm, and Lambert's W.
#include <complex>

#include "middle/special/gamma.h"
#include "middle/special/table.h"

namespace msc::special {
namespace {

constexpr double kEuler = std::numbers::egamma;

// For a whole n of either sign.
double exponential_integral(double n, double x) {
  if (x == kInfinity) return 0;
  if (x == 0) return n > 1 ? 1 / (n - 1) : kInfinity;
  if (n <= 0) return n == 0 ? exp(-x) / x : (exp(-x) - n * exponential_integral(n + 1, x)) / x;
  if (x > 1.5 || n > 20) return exp(-x) * upper_gamma_fraction(1 - n, x);
  const double logarithm = polygamma(n, 0) - log(x);
  double power = 1, sum = 0;
  for (double k = 0; k < n || !is_negligible(power, sum); ++k) {
    sum += k == n - 1 ? power * logarithm : power / (n - 1 - k);
    power *= -x / (k + 1);
  }
  return sum;
}

// Each derivative lowers n by one.
template <class T>
T expn(double n, const T& x) {
  if (n < 0 || x < 0) return kNan;
  return compose(x, exponential_integral(n, value_of(x)),
                 [&](int k) { return alternating(k) * exponential_integral(n - k, value_of(x)) / factorial(k); });
}

template <class T>
T expi(const T& x) {
  if (x <= 0) return -expn<T>(1, -x);
  if (is_infinite(x)) return kInfinity;
  T power = 1;
  if (x < 60) return kEuler + log(x) + series(T(0), [&](double k) { return (power = power * (x / k)) / k; });
  const T half = exp(x / 2);
  return half / x * ratio_series<T>([&](double k) { return k < x ? k / x : T(0); }) * half;
}

// The cosine integral of |x|, plus i times the sine integral.
template <class T>
Complex<T> trigonometric_integrals(const T& x) {
  using C = Complex<T>;
  if (x < 0) {
    const C mirrored = trigonometric_integrals<T>(-x);
    return {mirrored.re, -mirrored.im};
  }
  if (is_infinite(x)) return {0, kPi / 2};
  if (x < 4) {
    C power = 1;
    const C sum = series(C(0), [&](double k) { return 1 / k * (power = power * C(0, x / k)); });
    return {kEuler + log(x) + sum.re, sum.im};
  }
  const C fraction = x < 1e17 ? upper_gamma_fraction(T(0), C(0, x)) : C(0, -1 / x);
  const C e1 = C(cos(x), -sin(x)) * fraction;
  return {-e1.re, kPi / 2 + e1.im};
}

// The dilogarithm of 1 - z.
template <class T>
T spence(const T& z) {
  constexpr double kAtZero = kPi * kPi / 6;
  if (z < 0 || is_infinite(z)) return kNan;
  if (z == 0) return with_value(-kInfinity * z, kAtZero);
  if (z > 1.5) return -spence<T>(1 / z) - square(log(z)) / 2;
  const T w = z < 0.5 ? z : 1 - z;
  T power = 1;
  const T sum = series(T(0), [&](double k) { return (power = power * w) / (k * k); });
  return z < 0.5 ? kAtZero - log(z) * log1p(-z) - sum : sum;
}

std::complex<double> lambert_guess(std::complex<double> z, double branch) {
  constexpr double kE = std::numbers::e;
  const bool is_above = !std::signbit(z.imag());
  if (branch == 0 && abs(z) < 0.01) return z;
  if (branch == 0 && abs(z) < 1e10) {  // Iacono and Boyd, 2017.
    const std::complex<double> y = 1.0 + sqrt(1.0 + kE * z);
    return abs(y - 1.0) < 0.1 ? (y - 1.0) * std::numbers::sqrt2 - 1.0 : 2.036 * log(y / (1.0 + 0.455 * log(y))) - 1.0;
  }
  if (branch == (is_above ? -1 : 1)) {
    const std::complex<double> p = sqrt(2.0 * (1.0 + kE * z));
    if (abs(z + 1 / kE) < 0.3) return -1.0 - p - p * p / 3.0;
    if (z.imag() == 0 && z.real() < 0 && z.real() > -1 / kE) return log(-z.real()) - log(-log(-z.real()));
  }
  const std::complex<double> logarithm = log(z) + std::complex<double>(0, 2 * kPi * branch);
  return logarithm - log(logarithm);
}

// By Halley's method on w - z exp(-w). The exponential is taken in halves, since it may not fit where z does.
template <class T>
Complex<T> lambert_w(const Complex<T>& z, double branch) {
  using C = Complex<double>;
  const C at(value_of(z.re), value_of(z.im));
  if (is_infinite(at.re) || is_infinite(at.im)) return {kInfinity, atan2(at.im, at.re) + 2 * kPi * branch};
  if (at.re == 0 && at.im == 0 && branch != 0) return -kInfinity;
  const auto image = [](const auto& of, const auto& w) {
    const auto half = exp(-0.5 * w);
    return of * half * half;
  };
  const std::complex<double> guess = lambert_guess({at.re, at.im}, branch);
  C w(guess.real(), guess.imag());
  for (int steps = 0; steps < 20 && !(w.re == -1 && w.im == 0); ++steps) {
    const C other = image(at, w), error = w - other, slope = 1 + other;
    const C step = error / (slope + 0.5 * error * other / slope);
    w = w - step;
    const double scale = std::min({abs(w.re) + abs(w.im), abs(w.re + 1) + abs(w.im), 1.0});
    if (abs(step.re) + abs(step.im) <= 1e-6 * scale) break;
  }
  const C gain = 1 / (1 + w);
  Complex<T> result(w.re, w.im);
  for (int order = highest_degree(z.re, z.im); order > 0; --order) {
    const Complex<T> next = result - Complex<T>(gain.re, gain.im) * (result - image(z, result));
    result = {with_value(next.re, w.re), with_value(next.im, w.im)};
  }
  return result;
}

// clang-format off
constexpr Function kFunctions[] = {
    function<2, [](auto n, auto x) { return expn(std::trunc(value_of(n)), x); }>("expn"),
    function<1, [](auto x) { return expi(x); }>("expi"),
    function<1, [](auto x) { return trigonometric_integrals(x).im; }>("sine_integral"),
    function<1, [](auto x) { return trigonometric_integrals(x).re; }>("cosine_integral"),
    function<1, [](auto z) { return spence(z); }>("spence"),
    function<3, [](auto x, auto y, auto k) { return lambert_w(Complex(x, y), value_of(k)).re; }>("lambertw_real"),
    function<3, [](auto x, auto y, auto k) { return lambert_w(Complex(x, y), value_of(k)).im; }>("lambertw_imag"),
};
// clang-format on

}  // namespace

Functions integral_functions() { return kFunctions; }

}  // namespace msc::special
