// Kummer's and Gauss's hypergeometric functions. Where the power series would cancel or converge slowly, it is summed
// nearer to 0, and continued by Taylor steps along the differential equation. That needs no case for the parameters at
// which the transformations to 1 - z and 1 / z have poles.
#include "middle/special/hypergeometric.h"

#include <optional>

#include "middle/special/gamma.h"
#include "middle/special/table.h"

namespace msc::special {
namespace {

constexpr double kMostCancellation = 100;
constexpr int kMostSteps = 20'000;

// A solution, and its derivative times the argument.
template <class T>
struct State {
  T y;
  T moment;
};

// The power series whose term k is the one before times `ratio(k) * z`, unless too much of it cancels.
// A negative lower parameter makes the terms grow again, so it takes at least `fewest`.
template <class T, class Ratio>
std::optional<State<T>> try_series(const T& z, double fewest, Ratio ratio) {
  State<T> sum{1, 0};
  T term = 1;
  double largest = 1;
  for (double k = 1; k < kMostTerms; ++k) {
    term = term * (ratio(k) * z);
    sum = {sum.y + term, sum.moment + k * term};
    largest = std::max(largest, abs(value_of(term)));
    if (k < fewest || !is_negligible(k * term, sum.y)) continue;
    if (!(largest <= kMostCancellation * abs(sum.y))) break;
    return sum;
  }
  return std::nullopt;
}

// One Taylor step. `next(n, low, high)` gives term n + 2 from the two before it. The moments are by the step's length.
template <class T, class Next>
State<T> taylor_step(const State<T>& start, Next next) {
  State<T> sum{start.y + start.moment, start.moment};
  T low = start.y, high = start.moment;
  for (double n = 0; n < kMostTerms; ++n) {
    low = std::exchange(high, next(n, low, high));
    sum = {sum.y + high, sum.moment + (n + 2) * high};
    if (is_negligible(low, sum.y) && is_negligible(high, sum.y)) break;
  }
  return sum;
}

// Solves p(z) y'' + (q0 + q1 z) y' + r y = 0, where p is z, or z (1 - z) if `is_gauss`. `rest` is 1 - z.
template <class T, class Ratio>
T solve(bool is_gauss, const T& q0, const T& q1, const T& r, const T& z, const T& rest, Ratio ratio) {
  const double fewest = -value_of(q0) + 2;
  if (!is_gauss || z < 0.8)
    if (const auto sum = try_series(z, fewest, ratio)) return sum->y;
  double at = std::min(value_of(z), is_gauss ? 1.0 : 1000.0);
  std::optional<State<T>> state;
  while (!state && at > 0) state = try_series(T(at /= 2), fewest, ratio);
  if (!state) return kNan;
  T y = state->y, slope = state->moment / at;
  double left = 1 - at;  // It has the precision near 1.
  for (int steps = 0; steps < kMostSteps; ++steps) {
    const double p = is_gauss ? at * left : at, p1 = is_gauss ? left - at : 1, p2 = is_gauss ? -1 : 0;
    const T q = q0 + q1 * at;
    // No solution may turn or grow by much within a step.
    const double rate = (abs(value_of(q)) + sqrt(abs(value_of(r)) * p)) / p;
    const double reach = std::min((is_gauss ? std::min(at, left) : at) / 2, 3 / rate);
    const T distance = is_gauss && at > 0.5 ? left - rest : z - at;
    const bool is_last = distance <= reach && distance > 0;
    const T h = is_last ? distance : T(std::min(reach, value_of(distance) / 2));
    const T share = h / p;
    const State<T> end = taylor_step<T>({y, slope * h}, [&](double n, const T& low, const T& high) {
      return -share * ((p1 * n + q) * high + (n * (p2 * (n - 1) + q1) + r) * h * low / (n + 1)) / (n + 2);
    });
    if (is_last || is_infinite(end.y)) return end.y;
    y = end.y;
    slope = end.moment / h;
    at += value_of(h);
    left -= value_of(h);
  }
  return kNan;
}

template <class T>
bool terminates(const T& a) {
  return is_pole(a) && !varies(a);
}

// The polynomial of degree -a, by the recurrence in a that `next(a, at a, at a + 1)` gives. Its terms would cancel.
template <class T, class Next>
T polynomial(const T& a, Next next) {
  if (a < -1e7) return kNan;
  T y = 1, above = 0;
  for (double k = 0; k > a; --k) above = std::exchange(y, next(k, y, above));
  return y;
}

// The expansion for a large x, times exp(shift), if it converges and the recessive part does not count.
template <class T>
std::optional<T> try_kummer_expansion(const T& a, const T& b, const T& x, const T& shift) {
  if (x < 100 + 2 * abs(b - 2 * a) * log1p(x) || x < abs((b - a) * (1 - a)) || is_pole(a)) return std::nullopt;
  const T sum = ratio_series<T>([&](double k) { return k < x ? (b - a + (k - 1)) * (k - a) / (k * x) : T(0); });
  const double sign = gamma_sign(value_of(a)) * gamma_sign(value_of(b));
  return sign * sum * exp(shift + (a - b) * log(x) + log_gamma(b) - log_gamma(a));
}

template <class T>
T kummer(const T& a, const T& b, const T& x) {
  if (is_pole(b) && !(is_pole(a) && a >= b)) return kInfinity;
  if (terminates(a))
    return polynomial(
        a, [&](double k, const T& y, const T& above) { return (k * above - (2 * k - b + x) * y) / (b - k); });
  if (is_infinite(a) || is_infinite(b) || is_infinite(x)) return kNan;
  const auto grow = [&](const T& top, const T& z) {
    return solve<T>(false, b, -1, -top, z, 0, [&](double k) { return (top + (k - 1)) / ((b + (k - 1)) * k); });
  };
  if (x >= 0) {
    const std::optional<T> far = try_kummer_expansion(a, b, x, x);
    return far ? *far : grow(a, x);
  }
  // Kummer's transformation.
  if (terminates<T>(b - a)) return exp(x) * kummer<T>(b - a, b, -x);
  if (const std::optional<T> far = try_kummer_expansion<T>(b - a, b, -x, 0)) return *far;
  if (x > -700)
    if (const T grown = grow(b - a, -x); abs(grown) < 1e300) return exp(x) * grown;
  return solve<T>(false, b, 1, a, -x, 0, [&](double k) { return -(a + (k - 1)) / ((b + (k - 1)) * k); });
}

// `rest` is 1 - z.
template <class T>
T gauss(const T& a, const T& b, const T& c, const T& z, const T& rest) {
  if (terminates(b) && !(terminates(a) && a >= b)) return gauss(b, a, c, z, rest);
  if (is_pole(c) && !(terminates(a) && a >= c)) return kInfinity;
  if (terminates(a)) {
    return polynomial(a, [&](double k, const T& y, const T& above) {
      return (k * rest * above - (2 * k - c + (b - k) * z) * y) / (c - k);
    });
  }
  const T excess = c - a - b;
  if (rest < 0) return kInfinity;
  if (terminates<T>(c - a) || terminates<T>(c - b)) return pow(rest, excess) * gauss<T>(c - a, c - b, c, z, rest);
  if (is_infinite(excess) || is_infinite(z)) return kNan;
  if (rest == 0) {
    if (excess <= 0) return kInfinity;
    // Gauss's sum, whose derivatives by z are sums of the same kind.
    const T sum = gamma(c) * rgamma(c - a) * gamma(excess) * rgamma(c - b);
    T term = 1, total = 1;
    for (int k = 0; k < degree_of(z); ++k) {
      term = term * (a + k) * (b + k) * -rest / ((k + 1) * (excess > k + 1 ? excess - (k + 1) : T(0)));
      total = total + term;
    }
    return sum * total;
  }
  // Pfaff's transformation, by the smaller parameter, after which the function is bounded.
  if (z < -0.25) return a > b ? gauss(b, a, c, z, rest) : pow(rest, -a) * gauss<T>(a, c - b, c, -z / rest, 1 / rest);
  const auto ratio = [&](double k) { return (a + (k - 1)) * (b + (k - 1)) / ((c + (k - 1)) * k); };
  if (z >= 0) return solve<T>(true, c, -(a + b + 1), -a * b, z, rest, ratio);
  if (const auto sum = try_series(z, 2 - value_of(c), ratio)) return sum->y;
  return pow(rest, -a) * gauss<T>(a, c - b, c, -z / rest, 1 / rest);
}

// clang-format off
constexpr Function kFunctions[] = {
    function<3, [](auto a, auto b, auto x) { return hyp1f1(a, b, x); }>("hyp1f1"),
    function<4, [](auto a, auto b, auto c, auto z) { return hyp2f1(a, b, c, z); }>("hyp2f1"),
};
// clang-format on

}  // namespace

template <class T>
T hyp1f1(const T& a, const T& b, const T& x) {
  return kummer(a, b, x);
}

template <class T>
T hyp2f1(const T& a, const T& b, const T& c, const T& z) {
  return gauss<T>(a, b, c, z, 1 - z);
}

template double hyp1f1(const double&, const double&, const double&);
template Dual hyp1f1(const Dual&, const Dual&, const Dual&);
template Jet hyp1f1(const Jet&, const Jet&, const Jet&);
template double hyp2f1(const double&, const double&, const double&, const double&);
template Dual hyp2f1(const Dual&, const Dual&, const Dual&, const Dual&);
template Jet hyp2f1(const Jet&, const Jet&, const Jet&, const Jet&);

Functions hypergeometric_functions() { return kFunctions; }

}  // namespace msc::special
