// Bessel functions of a real order and argument, and the functions that are made of them.
//
//           Small x                          Otherwise
//   J       Its power series                 Hankel's function, and a recurrence up; above x, the Wronskian with Y
//   Y, K    Temme's series, and recurrence   Temme's backward recurrence, and a recurrence up
//   I       Its power series                 Debye's expansion, which serves K too where the order or x is large
#include "middle/special/gamma.h"
#include "middle/special/interpolant.h"
#include "middle/special/table.h"

namespace msc::special {
namespace {

constexpr double kSmall = 2;
constexpr double kDebye = 30;               // The expansion has converged where the length of (order, x) is this.
constexpr double kLongestRecurrence = 1e8;  // J and Y are NaN where they would need more steps.

enum class Kind : bool { Ordinary, Modified };
enum class Scaling : bool { None, Exponential };
using enum Kind;

// 0F1(; order + 1; q)
template <class T>
T power_series(const T& order, const T& q) {
  return ratio_series<T>([&](double k) { return q / (k * (order + k)); });
}

template <class T>
bool series_is_short(const T& order, const T& x) {
  return x * x <= 4 * (order + 1);
}

// J or I, by (x / 2)^power in place of (x / 2)^order.
template <class T>
T first_kind_series(Kind kind, const T& order, const T& power, const T& x) {
  const T half = x / 2, sum = power_series<T>(order, kind == Modified ? half * half : -half * half);
  if (order < kLargestGamma - 1 || x == 0) return pow(half, power) * (rgamma(order + 1) * sum);
  return exp(power * log(half) - log_gamma(order + 1)) * sum;
}

// A function at two neighbouring orders.
template <class T>
struct Neighbours {
  T low;
  T high;
};

// Y or K at the orders mu and mu + 1, for |mu| <= 1/2 and a small x (Temme, 1975 and 1976).
template <class T>
Neighbours<T> temme_series(Kind kind, const T& mu, const T& x) {
  const auto [odd, even] = temme_gammas(mu);
  const T logarithm = std::numbers::ln2 - log(x), sigma = mu * logarithm, growth = exp(sigma);
  const T sinh_ratio = abs(sigma) < 1 ? power_series<T>(0.5, sigma * sigma / 4) : (growth - 1 / growth) / (2 * sigma);
  const T above = even - mu * odd, below = even + mu * odd;
  T f = ((growth + 1 / growth) / 2 * odd + sinh_ratio * logarithm * even) / (above * below);
  T p = growth / (2 * above), q = 1 / (2 * growth * below);
  const T twist = kind == Modified ? T(0) : kPi * kPi / 2 * mu * square(power_series<T>(0.5, -square(kPi / 4 * mu)));
  const T step = (kind == Modified ? 0.25 : -0.25) * x * x;
  T power = 1, high = p;
  const T low = series<T>(f + twist * q, [&](double k) {
    const T inverse = 1 / (k * k - mu * mu);
    f = (k * f + p + q) * inverse;
    p = p * ((k + mu) * inverse);
    q = q * ((k - mu) * inverse);
    power = power * (step / k);
    const T term = power * (f + twist * q);
    high = high + (power * p - k * term);
    return term;
  });
  const double scale = kind == Modified ? 1 : -2 / kPi;
  return {scale * low, scale * 2 * high / x};
}

// K(z) exp(z) sqrt(2 z / pi) at the orders mu and mu + 1, by the backward recurrence of Tricomi's function.
// `z` is real or imaginary, and `reach` is the square of the real part of its root.
template <class T, class Z>
Neighbours<Z> temme_recurrence(const T& mu, const Z& z, double reach) {
  if (reach > 1e17) return {1, 1};
  const bool is_elementary = abs(mu) == 0.5 && !varies(mu);
  Z term = 1, above = 0, sum = 1;
  for (double n = is_elementary ? 0 : std::floor(8 + 150 / reach + 40 / sqrt(reach)); n > 0; --n) {
    const double inverse = 1 / n;
    const T factor = (square(n + 0.5) - mu * mu) * (inverse / (n + 1));
    above = std::exchange(term, 2 * inverse * (z + n) * term - factor * above);
    sum = term + (square(n - 0.5) - mu * mu) * square(inverse) * sum;
  }
  const Z low = term / sum;
  return {low, low + ((mu + 0.5) * low + (mu * mu - 0.25) * (above / sum)) / z};
}

// From the orders mu and mu + 1, up by so many steps. It stops at an overflow.
template <class T>
Neighbours<T> recur_up(Kind kind, Neighbours<T> pair, const T& mu, double steps, const T& x) {
  const T twice_inverse = 2 / x;
  for (double k = 1; k <= steps; ++k) {
    if (!std::isfinite(value_of(pair.high))) return {pair.high, pair.high};
    const T raised = (mu + k) * twice_inverse * pair.high;
    pair = {pair.high, kind == Modified ? raised + pair.low : raised - pair.low};
  }
  return pair;
}

// J + iY at the orders mu and mu + 1, for an x that is not small.
template <class T>
Neighbours<Complex<T>> hankel(const T& mu, const T& x) {
  using C = Complex<T>;
  const auto [low, high] = temme_recurrence(mu, C(0, -x), value_of(x) / 2);
  const T turn = mu / 2 + 0.25;
  const C wave = sqrt(2 / kPi) / sqrt(x) * (C(cos(x), sin(x)) * C(cos_pi(turn), -sin_pi(turn)));
  return {wave * low, C(wave.im, -wave.re) * high};
}

template <class T>
Neighbours<T> second_kind(const T& order, const T& x) {
  const double steps = std::nearbyint(value_of(order));
  const T mu = order - steps;
  if (x <= kSmall) return recur_up(Ordinary, temme_series(Ordinary, mu, x), mu, steps, x);
  const auto [low, high] = hankel(mu, x);
  return recur_up(Ordinary, Neighbours<T>{low.im, high.im}, mu, steps, x);
}

// These two take an order and an x that are not negative.
template <class T>
T y_of_positive(const T& order, const T& x) {
  if (x == 0) return -kInfinity;
  if (is_infinite(x)) return 0;
  return std::min(order, x) > kLongestRecurrence ? T(kNan) : second_kind(order, x).low;
}

template <class T>
T j_of_positive(const T& order, const T& x) {
  if (is_infinite(x)) return 0;
  if (series_is_short(order, x)) return first_kind_series(Ordinary, order, order, x);
  if (std::min(order, x) > kLongestRecurrence) return kNan;
  if (order < x) {
    const double steps = std::nearbyint(value_of(order));
    const auto [low, high] = hankel<T>(order - steps, x);
    return recur_up<T>(Ordinary, Neighbours<T>{low.re, high.re}, order - steps, steps, x).low;
  }
  const auto [low, high] = second_kind(order, x);
  if (is_infinite(high)) return 0;
  const auto level = [&](double k) { return std::pair<double, T>(-1, 2 * (order + (k + 1)) / x); };
  return 2 / kPi / x / (continued_fraction<T>(2 * (order + 1) / x, level) * low - high);
}

// `weight * term()`, which is 0 beside an infinite term if the weight is.
template <class T, class Term>
T weighted(const T& weight, Term term) {
  return weight == 0 && !varies(weight) ? T(0) : weight * term();
}

// The C library is faster at a whole order.
bool is_int(double order) { return is_whole(order) && abs(order) < 1e4; }

// J or Y at a fixed order. A derivative is a central difference in the order, which holds at x = 0 too.
template <class T>
T by_differences(double (*cylinder)(const double&, const double&), double order, const T& x) {
  return compose(x, cylinder(order, value_of(x)), [&](int k) {
    double sum = 0, weight = whole_power(0.5, k) / factorial(k);
    for (int i = 0; i <= k; ++i) {
      sum += weight * cylinder(order - k + 2 * i, value_of(x));
      weight *= (i - k) / (i + 1.0);
    }
    return sum;
  });
}

// For the functions that have a value at a negative x, which they do at a whole order.
template <class T>
double reflection_sign(const T& order) {
  return is_whole(order) && !varies(order) ? parity(value_of(order)) : kNan;
}

template <class T>
T jv(const T& order, const T& x) {
  if (is_infinite(order)) return kNan;
  if constexpr (Expansion<T>) {
    if (!varies(order) && (is_int(value_of(order)) || x == 0)) return by_differences(jv<double>, value_of(order), x);
  } else {
    if (is_int(order)) return ::jn(static_cast<int>(order), x);
  }
  if (x < 0) return reflection_sign(order) * jv<T>(order, -x);
  if (order >= 0) return j_of_positive(order, x);
  return weighted(cos_pi(order), [&] { return j_of_positive<T>(-order, x); }) +
         weighted(sin_pi(order), [&] { return y_of_positive<T>(-order, x); });
}

template <class T>
T yv(const T& order, const T& x) {
  if (is_infinite(order) || x < 0) return kNan;
  if constexpr (Expansion<T>) {
    if (!varies(order) && is_int(value_of(order))) return by_differences(yv<double>, value_of(order), x);
  } else {
    if (is_int(order)) return ::yn(static_cast<int>(order), x);
  }
  if (order >= 0) return y_of_positive(order, x);
  return weighted(cos_pi(order), [&] { return y_of_positive<T>(-order, x); }) -
         weighted(sin_pi(order), [&] { return j_of_positive<T>(-order, x); });
}

// Row k holds Debye's polynomial u_k(t) / t^k, by the powers of t^2.
constexpr int kDebyeTerms = 20;
constexpr auto kDebyePolynomials = [] {
  std::array<std::array<double, kDebyeTerms>, kDebyeTerms> rows{{{1}}};
  for (int k = 0; k + 1 < kDebyeTerms; ++k) {
    for (int j = 0; j <= k; ++j) {
      const double power = k + 2 * j;
      rows[k + 1][j] += rows[k][j] * (power / 2 + 1 / (8 * (power + 1)));
      rows[k + 1][j + 1] -= rows[k][j] * (power / 2 + 5 / (8 * (power + 3)));
    }
  }
  return rows;
}();

// I for the sign 1, and K / pi for -1.
template <class T>
T debye(double sign, Scaling scaling, const T& order, const T& x) {
  const T larger = std::max(order, x), length = larger * sqrt(1 + square<T>(std::min(order, x) / larger));
  const T t_squared = square<T>(order / length), step = sign / length;
  const bool is_zero = order == 0 && !varies(order);
  T sum = 1, power = 1;
  for (int k = 1; k < kDebyeTerms && abs(power) * kDebyePolynomials[k - 1][0] > kEpsilon * abs(step); ++k) {
    T polynomial = 0;
    for (int j = is_zero ? 0 : k; j >= 0; --j) polynomial = polynomial * t_squared + kDebyePolynomials[k][j];
    power = power * step;
    sum = sum + polynomial * power;
  }
  const T factor = sum / (sqrt(2 * kPi) * sqrt(length)), excess = order * (order / (length + x));
  const T exponent = is_zero ? T(0) : sign * (excess - order * log1p((order + excess) / x));
  if (scaling == Scaling::Exponential) return factor * exp(exponent);
  // In two halves, so that nothing overflows before the result does.
  const T half =
      abs(exponent) < 1000 && x < 1000 ? exp(exponent / 2) * exp(sign / 2 * x) : exp((exponent + sign * x) / 2);
  return half * factor * half;
}

template <class T>
bool is_in_debye_range(const T& order, const T& x) {
  return square(value_of(order)) + square(value_of(x)) >= kDebye * kDebye;
}

template <class T>
T kv(Scaling scaling, const T& order, const T& x) {
  if (order < 0) return kv<T>(scaling, -order, x);
  if (x < 0 || is_infinite(order)) return kNan;
  if (x == 0 || is_infinite(x)) return x == 0 ? kInfinity : 0;
  if (is_in_debye_range(order, x)) return kPi * debye(-1, scaling, order, x);
  const double steps = std::nearbyint(value_of(order));
  const T mu = order - steps;
  const auto start = x <= kSmall ? temme_series(Modified, mu, x) : temme_recurrence(mu, x, value_of(x));
  const T k = recur_up(Modified, start, mu, steps, x).low;
  if (x <= kSmall) return scaling == Scaling::None ? k : k * exp(x);
  return k * sqrt(kPi / 2 / x) * (scaling == Scaling::None ? exp(-x) : T(1));
}

template <class T>
T iv(Scaling scaling, const T& order, const T& x) {
  if (is_infinite(order)) return kNan;
  if (x < 0) return reflection_sign(order) * iv<T>(scaling, order, -x);
  if (is_infinite(x)) return scaling == Scaling::None ? kInfinity : 0;
  const auto scale = [&] { return scaling == Scaling::None ? T(1) : exp(-x); };
  if (order < 0) {
    return iv<T>(scaling, -order, x) -
           weighted<T>(2 / kPi * sin_pi(order), [&] { return kv(Scaling::None, order, x) * scale(); });
  }
  if (is_in_debye_range(order, x) && !series_is_short(order, x)) return debye(1, scaling, order, x);
  return first_kind_series(Modified, order, order, x) * scale();
}

// I or K. Their scaled forms of orders 0 and 1 are interpolated.
template <auto kFormula, class T>
T modified(double growth, Scaling scaling, const T& order, const T& x) {
  if (varies(order) || !(order == 0 || order == 1) || x < 0.25 || x >= 64) return kFormula(scaling, order, x);
  const T scaled = order == 0
                       ? interpolated<-2, 6, []<class U>(U at) { return kFormula(Scaling::Exponential, U(0), at); }>(x)
                       : interpolated<-2, 6, []<class U>(U at) { return kFormula(Scaling::Exponential, U(1), at); }>(x);
  return scaling == Scaling::None ? scaled * exp(growth * x) : scaled;
}

constexpr auto kI = [](Scaling scaling, const auto& order, const auto& x) { return iv(scaling, order, x); };
constexpr auto kK = [](Scaling scaling, const auto& order, const auto& x) { return kv(scaling, order, x); };

// The series has the derivatives at 0.
template <class T>
T spherical_first(Kind kind, const T& n, const T& x) {
  if (n < 0) return kNan;
  if (x < 0) return reflection_sign(n) * spherical_first<T>(kind, n, -x);
  if (is_infinite(x)) return kind == Modified ? kInfinity : 0;
  const T order = n + 0.5;
  if (series_is_short(order, x)) return kRootPi / 2 * first_kind_series(kind, order, n, x);
  return sqrt(kPi / 2 / x) * (kind == Modified ? iv(Scaling::None, order, x) : j_of_positive(order, x));
}

template <class T>
T spherical_second(Kind kind, const T& n, const T& x) {
  if (n < 0 || (x < 0 && kind == Modified)) return kNan;
  if (x < 0) return -reflection_sign(n) * spherical_second<T>(kind, n, -x);
  if (x == 0) return kind == Modified ? kInfinity : -kInfinity;
  return sqrt(kPi / 2 / x) * (kind == Modified ? kv<T>(Scaling::None, n + 0.5, x) : y_of_positive<T>(n + 0.5, x));
}

// Ai for the sign -1, and Bi for 1.
template <class T>
T airy(double sign, const T& x) {
  if (is_infinite(x)) return kNan;
  const double scale = sign > 0 ? std::numbers::sqrt3 : 1, third = 1.0 / 3;
  if (abs(x) < 1.25) {
    const T q = x * x * x / 9;
    return scale * (power_series<T>(-third, q) / (std::cbrt(9.0) * std::tgamma(2 * third)) +
                    sign * x * power_series<T>(third, q) / (std::cbrt(3.0) * std::tgamma(third)));
  }
  const T root = sqrt(abs(x)), zeta = 2 * abs(x) * root / 3;
  if (x < 0) return scale / 3 * root * (jv<T>(-third, zeta) - sign * jv<T>(third, zeta));
  if (sign < 0) return root / (kPi * std::numbers::sqrt3) * kv<T>(Scaling::None, third, zeta);
  return root / scale * (iv<T>(Scaling::None, -third, zeta) + iv<T>(Scaling::None, third, zeta));
}

template <class T>
T hyp0f1(const T& b, const T& z) {
  if (is_pole(b)) return kNan;
  const T order = b - 1;
  if (abs(z) < 2 + abs(b) || (z > 0 && b > 0 && z < 1e3 + 100 * b)) return power_series(order, z);
  const T root = sqrt(abs(z)), bessel = z > 0 ? iv<T>(Scaling::Exponential, order, 2 * root) : jv<T>(order, 2 * root);
  return gamma_sign(value_of(b)) * exp(log_gamma(b) - order * log(root) + (z > 0 ? 2 * root : T(0))) * bessel;
}

template <class T>
T von_mises_density(const T& kappa, const T& x) {
  return exp(-2 * kappa * square(sin(x / 2)));
}

// It grows by 1 with each turn.
template <class T>
T von_mises_cdf(const T& kappa, const T& x) {
  const double turns = std::nearbyint(value_of(x) / (2 * kPi));
  const T angle = x - 2 * kPi * turns, from = abs(angle);
  const double height = square(sin(value_of(from) / 2)) + kDecay / (2 * value_of(kappa));
  const double end = height < 1 ? 2 * std::asin(sqrt(height)) : kPi;
  const T area = integral<T>(end - from, [&](const T& u) { return von_mises_density<T>(kappa, from + u); });
  const T tail = area / (2 * kPi * iv<T>(Scaling::Exponential, 0, kappa));
  return turns + (angle < 0 ? tail : 1 - tail);
}

// The function is convex below 0, so Newton's steps from there stay above the root.
template <class T>
T von_mises_quantile(const T& kappa, const T& p) {
  if (p < 0 || p > 1 || kappa < 0) return kNan;
  if (p > 0.5) return -von_mises_quantile<T>(kappa, 1 - p);
  const double k = value_of(kappa), total = 2 * kPi * iv(Scaling::Exponential, 0.0, k);
  double x = p == 0 ? -kPi : 0;
  for (double step = 1; abs(step) > 1e-9 * abs(x) && p > 0 && x > -kPi; x -= step)
    step = std::max(0.0, (von_mises_cdf(k, x) - value_of(p)) * total / von_mises_density(k, x));
  return implicit<T>(std::max(x, -kPi), von_mises_density(k, x) / total, highest_degree(kappa, p),
                     [&](const T& point) { return von_mises_cdf(kappa, point) - p; });
}

// clang-format off
constexpr Function kFunctions[] = {
    function<2, [](auto order, auto x) { return jv(order, x); }>("jv"),
    function<2, [](auto order, auto x) { return yv(order, x); }>("yv"),
    function<2, [](auto order, auto x) { return modified<kI>(1, Scaling::None, order, x); }>("iv"),
    function<2, [](auto order, auto x) { return modified<kI>(1, Scaling::Exponential, order, x); }>("ive"),
    function<2, [](auto order, auto x) { return modified<kK>(-1, Scaling::None, order, x); }>("kv"),
    function<2, [](auto order, auto x) { return modified<kK>(-1, Scaling::Exponential, order, x); }>("kve"),
    function<2, [](auto n, auto x) { return spherical_first(Ordinary, n, x); }>("spherical_jn"),
    function<2, [](auto n, auto x) { return spherical_first(Modified, n, x); }>("spherical_in"),
    function<2, [](auto n, auto x) { return spherical_second(Ordinary, n, x); }>("spherical_yn"),
    function<2, [](auto n, auto x) { return spherical_second(Modified, n, x); }>("spherical_kn"),
    function<1, [](auto x) { return airy(-1, x); }>("airy_ai"),
    function<1, [](auto x) { return airy(1, x); }>("airy_bi"),
    function<2, [](auto b, auto z) { return hyp0f1(b, z); }>("hyp0f1"),
    function<2, [](auto kappa, auto x) { return von_mises_cdf(kappa, x); }>("von_mises_cdf"),
    function<2, [](auto kappa, auto p) { return von_mises_quantile(kappa, p); }>("von_mises_quantile"),
};
// clang-format on

}  // namespace

Functions bessel_functions() { return kFunctions; }

}  // namespace msc::special
