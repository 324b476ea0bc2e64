// The error function's family: its scaled forms, its inverses, and Faddeeva's function of a complex number.
#include "middle/special/error.h"

#include "middle/special/interpolant.h"
#include "middle/special/methods.h"
#include "middle/special/table.h"

namespace msc::special {
namespace {

constexpr double kRootTwo = std::numbers::sqrt2;

// Faddeeva's function is the integral of exp(-t^2) / (z - t), times i / pi. The midpoint and trapezoidal rules with
// this step have it to exp(-(pi / step)^2), once the residue at z is added (Al Azah and Chandler-Wilde, 2021).
constexpr double kStep = 0.5;
constexpr double kNoResidue = kPi / kStep;  // Above this imaginary part.
constexpr double kFar = 1e9;                // Here the first term of the asymptotic series is enough.

// Node i stands at i half steps: the odd ones are the midpoint rule's.
constexpr auto kWeights = [] {
  std::array<double, 28> weights{};
  for (std::size_t i = 0; i < weights.size(); ++i) {
    long double growth = 1, term = 1;
    for (int k = 1; k < 200; ++k) growth += term *= static_cast<long double>(i * i) * kStep * kStep / 4 / k;
    weights[i] = static_cast<double>((i == 0 ? 1 : 2) * kStep / kPi / growth);
  }
  return weights;
}();

// The sum of exp(-t^2) / (shift + t^2) over the nodes.
template <class T>
T pole_sum(const T& shift, bool midpoints) {
  T sum = 0;
  for (std::size_t i = midpoints ? 1 : 0; i < kWeights.size(); i += 2)
    sum = sum + kWeights[i] / (shift + square(static_cast<double>(i) * kStep / 2));
  return sum;
}

// exp(x^2), without the rounding of the square.
template <class T>
T exp_of_square(const T& x) {
  const double at = value_of(x);
  return abs(at) > 27 ? T(kInfinity) : exp(x * x) * (1 + std::fma(at, at, -at * at));
}

template <class T>
T erfcx_above_minus_one(const T& x) {
  if (x < 1) return exp(x * x) * erfc(x);
  if (x > kFar) return 1 / kRootPi / x;
  const T sum = x * pole_sum<T>(x * x, true);
  return x < kNoResidue ? sum + 2 * exp(x * x) / (1 + exp(2 * kNoResidue * x)) : sum;
}

template <class T>
T erfcx(const T& x) {
  if (x < -1) return 2 * exp_of_square(x) - erfcx<T>(-x);
  return interpolated<-1, 6, [](auto at) { return erfcx_above_minus_one(at); }>(x);
}

template <class T>
Complex<T> faddeeva(const Complex<T>& z) {
  using C = Complex<T>;
  const auto gaussian = [&] { return exp(C((z.im - z.re) * (z.im + z.re), -2 * z.re * z.im)); };
  const double size = std::max(abs(value_of(z.re)), abs(value_of(z.im)));
  if (is_infinite(z.re) || z.im == kInfinity) return 0;
  if (z.im < 0) return 2 * gaussian() - faddeeva(-z);
  if (size > kFar) return C(0, 1 / kRootPi / size) / (1 / size * z);
  // Of the two rules, the one whose nodes are farther from z.
  const double steps = value_of(z.re) / kStep;
  const bool midpoints = abs(steps - std::nearbyint(steps)) < 0.25;
  const C turned(z.im, -z.re), sum = turned * pole_sum(turned * turned, midpoints);
  if (z.im >= kNoResidue || abs(z.re) > 30) return sum;
  const C wave = exp(2 * kNoResidue * z.im) * C(cos_pi(2 / kStep * z.re), -sin_pi(2 / kStep * z.re));
  return sum + 2 * gaussian() / (midpoints ? 1 + wave : 1 - wave);
}

// The integral of exp(q t^2) from 0 to 1.
template <class T>
Complex<T> gaussian_series(const Complex<T>& q) {
  Complex<T> power = 1;
  return series(power, [&](double k) { return 1 / (2 * k + 1) * (power = 1 / k * (power * q)); });
}

template <class T>
Complex<T> complex_erf(const Complex<T>& z) {
  if (z.re < 0) return -complex_erf(-z);
  if (z.re + abs(z.im) < 1.5) return 2 / kRootPi * (z * gaussian_series(-(z * z)));
  const Complex<T> y = 1 - exp(-(z * z)) * faddeeva(Complex<T>(-z.im, z.re));
  return {z.re == 0 ? with_value(y.re, 0) : y.re, y.im};
}

// C + iS
template <class T>
Complex<T> fresnel(const T& x) {
  using C = Complex<T>;
  if (x < 0) return -fresnel<T>(-x);
  if (x > 1e17) return {0.5, 0.5};
  const T turns = x * x / 2, edge = kRootPi / 2 * x;
  if (x < 1.25) return x * gaussian_series(C(0, kPi * turns));
  return C(0.5, 0.5) * (1 - C(cos_pi(turns), sin_pi(turns)) * faddeeva(C(edge, edge)));
}

template <class T>
T ndtr(const T& x) {
  return 0.5 * erfc(-x / kRootTwo);
}

template <class T>
T log_ndtr(const T& x) {
  if (x == kInfinity) return 0;
  if (x > -1) return log1p(-ndtr<T>(-x));
  return log(0.5 * erfcx<T>(-x / kRootTwo)) - 0.5 * x * x;
}

// The y at which log(erfc y) is `logarithm`, by Newton's method. That function is concave.
double far_erfc_inverse(double logarithm) {
  if (logarithm < -1e20) return sqrt(-logarithm);
  double y = sqrt(-logarithm - log(sqrt(-logarithm) * kRootPi));
  for (int step = 0; step < 3; ++step) {
    const double scaled = erfcx(y);
    y += (log(scaled) - y * y - logarithm) * scaled * (kRootPi / 2);
  }
  return y;
}

// The y at which erf is `size` and erfc is `rest`. The smaller of the two has the precision.
double solve_erf(double size, double rest) {
  if (rest < 1e-10) return far_erfc_inverse(log(rest));
  // Winitzki's approximation has three digits. The Taylor series of the inverse, around that, has the rest.
  constexpr double kShape = 0.147;
  const double logarithm = log(rest * (1 + size)), middle = 2 / (kPi * kShape) + logarithm / 2;
  double y = size < 0.01 ? size * (kRootPi / 2) : sqrt(sqrt(middle * middle - logarithm / kShape) - middle);
  for (double u = 1; abs(u) * (1 + y) > 2e-3;) {
    const double s = y * y;
    u = (size < 0.5 ? size - std::erf(y) : erfc(y) - rest) * (kRootPi / 2) * exp(s);
    const double high = (7 + s * (92 + 96 * s)) / 30 + u * y * (127 + s * (652 + 480 * s)) / 90;
    y += u * (1 + u * (y + u * ((1 + 4 * s) / 3 + u * (y * (7 + 12 * s) / 6 + u * high))));
  }
  return y;
}

double erf_inverse(double size, double rest) {
  static const Interpolant ratios(0x1p-10, 1, [](double at) { return solve_erf(1 - at, at) / (1 - at); });
  return ratios.covers(rest) ? size * ratios(rest) : solve_erf(size, rest);
}

template <class T>
T erfcinv(const T& q) {
  if (q < 0 || q > 2) return kNan;
  const double at = value_of(q), y = at > 1 ? -erf_inverse(at - 1, 2 - at) : erf_inverse(1 - at, at);
  if (!varies(q)) return y;
  if (degree_of(q) == 1 || std::isinf(y)) return with_value(-kRootPi / 2 * exp(y * y) * q, y);
  return implicit<T>(y, -2 / kRootPi * exp(-y * y), degree_of(q), [&](const T& x) { return erfc(x) - q; });
}

template <class T>
T ndtri_exp(const T& logarithm) {
  if (logarithm > -1) return kRootTwo * erfcinv<T>(-2 * expm1(logarithm));
  if (logarithm > -25) return -kRootTwo * erfcinv<T>(2 * exp(logarithm));
  const double y = far_erfc_inverse(value_of(logarithm) + std::numbers::ln2);
  return implicit<T>(-kRootTwo * y, kRootTwo / kRootPi / erfcx(y), degree_of(logarithm),
                     [&](const T& x) { return log_ndtr(x) - logarithm; });
}

template <class T>
T owens_t(const T& h, const T& a) {
  if (a < 0) return -owens_t<T>(h, -a);
  if (h < 0) return owens_t<T>(-h, a);
  if (h > 40) return 0;
  const auto tail = [](const T& x) { return ndtr<T>(-x); };
  if (a == kInfinity) return 0.5 * tail(h);
  if (a > 1) return 0.5 * (tail(h) + tail(a * h)) - tail(h) * tail(a * h) - owens_t<T>(a * h, 1 / a);
  const double reach = sqrt(2 * kDecay) / std::abs(value_of(h));  // It may be -0.
  const auto integrand = [&](const T& x) { return exp(-0.5 * square(h * x)) / (1 + x * x); };
  return exp(-0.5 * h * h) / (2 * kPi) * integral(a < reach ? a : T(reach), integrand);
}

// Of two standard normal variables with the correlation r, by Plackett's integral over the correlation.
template <class T>
T bivariate_ndtr(const T& h, const T& k, const T& r) {
  if (abs(r) >= 1) return kNan;
  if (r < -0.75) return ndtr(h) - bivariate_ndtr<T>(h, -k, -r);
  if (r > 0.75) {  // The variables' difference decides which bound holds, and is only weakly correlated with either.
    const T weak = sqrt((1 - r) / 2), gap = (h - k) / (2 * weak);
    return bivariate_ndtr<T>(gap, k, -weak) + bivariate_ndtr<T>(-gap, h, -weak);
  }
  const auto density = [&](const T& t) {
    const T rest = 1 - t * t;
    return exp((h * k * t - (h * h + k * k) / 2) / rest) / sqrt(rest);
  };
  const T sum = ndtr(h) * ndtr(k) + integral(r, density) / (2 * kPi);
  return sum < 0 ? with_value(sum, 0) : sum;
}

// clang-format off
constexpr Function kFunctions[] = {
    function<1, [](auto x) { return log_ndtr(x); }>("log_ndtr"),
    function<1, [](auto q) { return erfcinv(q); }>("erfcinv"),
    function<1, [](auto x) { return erfcx(x); }>("erfcx"),
    function<1, [](auto logarithm) { return ndtri_exp(logarithm); }>("ndtri_exp"),
    function<2, [](auto x, auto y) { return faddeeva(Complex(x, y)).re; }>("faddeeva_real"),
    function<2, [](auto x, auto y) { return faddeeva(Complex(x, y)).im; }>("faddeeva_imag"),
    function<2, [](auto x, auto y) { return complex_erf(Complex(x, y)).re; }>("erf_real"),
    function<2, [](auto x, auto y) { return complex_erf(Complex(x, y)).im; }>("erf_imag"),
    function<1, [](auto x) { return fresnel(x).re; }>("fresnel_cosine"),
    function<1, [](auto x) { return fresnel(x).im; }>("fresnel_sine"),
    function<2, [](auto h, auto a) { return owens_t(h, a); }>("owens_t"),
    function<3, [](auto h, auto k, auto r) { return bivariate_ndtr(h, k, r); }>("bivariate_ndtr"),
};
// clang-format on

}  // namespace

double erfinv(double x) { return abs(x) <= 1 ? std::copysign(erf_inverse(abs(x), 1 - abs(x)), x) : kNan; }

double normal_quantile(double p) { return -kRootTwo * erfcinv(2 * p); }

Functions error_functions() { return kFunctions; }

}  // namespace msc::special
