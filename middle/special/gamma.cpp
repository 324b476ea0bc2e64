// The gamma function's family, with the polygamma and zeta functions.
#include "middle/special/gamma.h"

#include "middle/special/interpolant.h"
#include "middle/special/table.h"

namespace msc::special {
namespace {

constexpr double kMostFactors = 64;  // A product of so few is exact where it can be, and faster than Gamma.

template <class T>
bool is_short_count(const T& k) {
  return !varies(k) && is_whole(k) && k >= 0 && k <= kMostFactors;
}

template <class T>
T poch(const T& z, const T& m) {
  if (is_short_count(m)) {
    T product = 1;
    for (double i = 0; i < m; ++i) product = product * (z + i);
    return product;
  }
  if (is_short_count(-m)) return 1 / poch<T>(z + m, -m);
  const T end = z + m;
  if (is_pole(end)) return is_pole(z) ? parity(value_of(m)) * poch<T>(1 - end, m) : T(kInfinity);
  if (abs(z) < kStirling && abs(end) < kLargestGamma) return gamma(end) * rgamma(z);
  if (z > 0 && end > 0) return exp(log_rising(z, m));
  return gamma_sign(value_of(z)) * gamma_sign(value_of(end)) * exp(log_gamma(end) - log_gamma(z));
}

// Whether the poles of Gamma(a) and Gamma(a + b) cancel.
template <class T>
bool has_beta_limit(const T& a, const T& b) {
  return is_pole(a) && is_pole(a + b) && b > 0;
}

template <class T>
T beta(const T& a, const T& b) {
  if (a > b) return beta(b, a);
  if (has_beta_limit(a, b)) return parity(value_of(b)) * beta<T>(1 - a - b, b);
  if (is_pole(a) || is_pole(b)) return kInfinity;
  if (abs(a) + abs(b) < kLargestGamma) return gamma(a) * (gamma(b) * rgamma(a + b));
  return gamma_sign(value_of(a)) * gamma_sign(value_of(b)) * gamma_sign(value_of(a + b)) * exp(log_beta(a, b));
}

template <class T>
T betaln(const T& a, const T& b) {
  return is_pole(a) || is_pole(b) ? log(abs(beta(a, b))) : log_beta(a, b);
}

template <class T>
T binom(const T& n, const T& k) {
  if (n < 0 && is_whole(n)) return kNan;
  const T rest = n - k, fewer = is_whole(n) && is_short_count(rest) && rest < k ? rest : k;
  if (is_short_count(fewer)) {
    T product = 1;
    for (double i = 1; i <= fewer; ++i) product = product * (n - (fewer - i)) / i;
    return product;
  }
  if (abs(k) + abs(rest) < kLargestGamma - 2) return gamma(n + 1) * rgamma(k + 1) * rgamma(rest + 1);
  if (is_pole(k + 1) || is_pole(rest + 1)) return 0;
  return 1 / ((n + 1) * beta<T>(rest + 1, k + 1));
}

// The branch that is continuous off the negative real axis.
template <class T>
Complex<T> complex_log_gamma(Complex<T> z) {
  using C = Complex<T>;
  if (z.im == 0 && is_pole(z.re)) return {kNan, kNan};
  if (z.re < 0) {  // The reflection formula, with the sine's growing exponential taken out of the logarithm.
    const double side = std::copysign(1, value_of(z.im));
    const T decay = expm1(-2 * kPi * side * z.im), sine = sin_pi(z.re);
    const C rest(2 * (1 + decay) * sine * sine - decay, -2 * side * (1 + decay) * sine * cos_pi(z.re));
    return C(log(2 * kPi) - kPi * side * z.im, kPi * side * (z.re - 0.5)) - log(rest) - complex_log_gamma(1 - z);
  }
  C sum = 0;
  for (; z.re + abs(z.im) / 2 < kStirling; z = z + 2) sum = sum - log(z * (z + 1));
  const C logarithm = log(z), inverse = exp(-logarithm);
  return sum + (z - 0.5) * logarithm - z + 0.5 * log(2 * kPi) + stirling_polynomial<C>(inverse, 0).first;
}

// The sum of (q + k)^-s over k from 0, for a positive q. `power(x)` is x^-s. Its tail is Euler and Maclaurin's, less
// the integral, which `integral_from(x)` gives in units of x^-s.
template <class T, class Power, class Integral>
T euler_maclaurin(const T& s, T q, Power power, Integral integral_from) {
  T sum = 0;
  for (; q < 10 + 1.5 * s; q = q + 1) {
    const T term = power(q);
    sum = sum + term;
    if (s > 2 * kStirling && is_negligible(term, sum)) return sum;
  }
  const T inverse_square = 1 / (q * q);
  T tail = integral_from(q) + 0.5, factor = s / (2 * q);
  for (double k = 2; const double bernoulli : kBernoulli) {
    tail = tail + bernoulli * factor;
    factor = factor * ((s + (k - 1)) * (s + k) * inverse_square / ((k + 1) * (k + 2)));
    k += 2;
  }
  return sum + tail * power(q);
}

template <class T>
T zeta_of_positive(const T& s, const T& q) {
  if (is_infinite(s) || is_infinite(q)) return pow(value_of(q), -value_of(s));
  return euler_maclaurin(s, q, [&](const T& x) { return pow(x, -s); }, [&](const T& x) { return x / (s - 1); });
}

template <class T>
T hurwitz_zeta(const T& s, const T& q) {
  if (s < 1) return kNan;
  if (s == 1 || is_pole(q)) return kInfinity;
  if (q > 0) return zeta_of_positive(s, q);
  if (!is_whole(s)) return kNan;
  // The terms with a negative base are those between two positive offsets, but for their sign.
  const T fraction = q - std::floor(value_of(q));
  const T mirrored = zeta_of_positive<T>(s, 1 - fraction) - zeta_of_positive<T>(s, 1 - q);
  return zeta_of_positive(s, fraction) + parity(value_of(s)) * mirrored;
}

template <class T>
T riemann_zeta(const T& s) {
  if (s == 1) return kInfinity;
  if (s > -0.25) return zeta_of_positive<T>(s, 1);
  const T mirror = 1 - s, wave = 2 * sin_pi(s / 2) * zeta_of_positive<T>(mirror, 1);
  if (mirror < kLargestGamma) return wave * pow(T(2 * kPi), -mirror) * gamma(mirror);
  return wave == 0 && !varies(s) ? wave : wave * exp(log_gamma(mirror) - mirror * log(2 * kPi));
}

// The derivative of cot(pi x) of that order, which is a polynomial in the cotangent.
double cotangent_derivative(double x, std::int64_t order) {
  std::vector<double> coefficients = {0, 1};
  for (std::int64_t done = 0; done < order; ++done) {
    std::vector<double> next(coefficients.size() + 1);
    for (std::size_t power = 1; power < coefficients.size(); ++power) {
      const double term = -kPi * static_cast<double>(power) * coefficients[power];
      next[power - 1] += term;
      next[power + 1] += term;
    }
    coefficients = std::move(next);
  }
  const double cotangent = cos_pi(x) / sin_pi(x);
  double sum = 0;
  for (std::size_t power = coefficients.size(); power-- > 0;) sum = sum * cotangent + coefficients[power];
  return sum;
}

double digamma_of_positive(double x) {
  long double steps = 0;  // They nearly cancel the logarithm.
  long double raised = x;
  for (; raised < kStirling; raised += 1) steps += 1 / raised;
  x = static_cast<double>(raised);
  const double inverse = 1 / x;
  double rest = 0;
  for (int k = std::size(kBernoulli); k > 0; --k) rest = (rest + kBernoulli[k - 1] / (2 * k)) * (inverse * inverse);
  return static_cast<double>((steps == 0 ? log(x) : log(raised) - steps) - inverse / 2 - rest);
}

double polygamma_of_positive(double x, std::int64_t order) {
  if (order == 0) return digamma_of_positive(x);
  if (x == kInfinity) return 0;
  const auto n = static_cast<int>(order);
  const auto power = [&](double q) { return n < 8 ? whole_power(1 / q, n + 1) : pow(q, -n - 1); };
  return -alternating(n) * factorial(n) * euler_maclaurin(n + 1.0, x, power, [&](double q) { return q / n; });
}

// clang-format off
constexpr Function kFunctions[] = {
    function<1, [](auto x) { return gamma(x); }>("gamma"),
    function<1, [](auto x) { return rgamma(x); }>("rgamma"),
    function<2, [](auto x, auto y) { return complex_log_gamma(Complex(x, y)).re; }>("loggamma_real"),
    function<2, [](auto x, auto y) { return complex_log_gamma(Complex(x, y)).im; }>("loggamma_imag"),
    function<2, [](auto z, auto m) { return poch(z, m); }>("poch"),
    function<2, [](auto a, auto b) { return beta(a, b); }>("beta"),
    function<2, [](auto a, auto b) { return betaln(a, b); }>("betaln"),
    function<2, [](auto n, auto k) { return binom(n, k); }>("binom"),
    function<2, [](auto s, auto q) { return hurwitz_zeta(s, q); }>("hurwitz_zeta"),
    function<1, [](auto s) { return riemann_zeta(s); }>("riemann_zeta"),
};
// clang-format on

}  // namespace

// The C library takes three times as long.
double gamma_value(double x) {
  if (!(x > 0.5 && x < 24)) return std::tgamma(x);
  double product = 1;
  for (; x > 1.5; product *= x) x -= 1;
  const auto [odd, even] = temme_gammas(x - 1);
  return product / (even - (x - 1) * odd);
}

double polygamma(double x, std::int64_t order) {
  if (order == 0 && x > 0) return interpolated<-4, 4, [](double at) { return polygamma_of_positive(at, 0); }>(x);
  if (order == 1 && x > 0) return interpolated<-4, 4, [](double at) { return polygamma_of_positive(at, 1); }>(x);
  if (x > 0) return polygamma_of_positive(x, order);
  const bool odd = order % 2 != 0;
  if (x == 0) return odd || std::signbit(x) ? kInfinity : -kInfinity;
  if (!std::isfinite(x)) return kNan;
  if (is_whole(x)) return odd ? kInfinity : kNan;
  return (odd ? -1 : 1) * polygamma_of_positive(1 - x, order) - kPi * cotangent_derivative(x, order);
}

Functions gamma_functions() { return kFunctions; }

}  // namespace msc::special
