// The regularized incomplete gamma and beta functions, Student's distribution, and the inverses of all three.
#include "middle/special/error.h"
#include "middle/special/gamma.h"
#include "middle/special/table.h"

namespace msc::special {
namespace {

// Near the mean, a series or a continued fraction takes as many terms as the root of the shape. Above this shape,
// quadrature is faster.
constexpr double kLargeShape = 1000;

enum class Side : bool { Lower, Upper };
using enum Side;

Side other(Side side) { return side == Lower ? Upper : Lower; }

// One tail of a distribution, accurate enough to give the other too.
template <class T>
struct Tail {
  Side side;
  T logarithm;

  T probability(Side wanted) const { return wanted == side ? exp(logarithm) : -expm1(logarithm); }
  T log_probability(Side wanted) const { return wanted == side ? logarithm : log1mexp(logarithm); }
};

// The integral of exp(exponent(u)) from 0 outward, where the exponent falls from 0 with this slope and curvature.
template <class T, class Exponent>
T tail_integral(Side side, double slope, double curvature, Exponent exponent) {
  const double length = 2 * kDecay / (abs(slope) + std::hypot(slope, sqrt(2 * kDecay * curvature)));
  return integral(T(length), [&](const T& u) { return exp(exponent(side == Upper ? u : -u)); });
}

// log(ratio) - excess, where the ratio is 1 + excess.
template <class T>
T deviance(const T& ratio, const T& excess) {
  return excess < -0.5 ? log(ratio) - excess : log1pmx(excess);
}

// log(x^a exp(-x) / Gamma(a)), the density of log x.
template <class T>
T log_gamma_weight(const T& a, const T& x) {
  if (a < kStirling) return a * log(x) - x - log_gamma(a);
  return a * deviance<T>(x / a, (x - a) / a) + 0.5 * log(a / (2 * kPi)) - stirling_rest(a);
}

template <class T>
T lower_gamma_series(const T& a, const T& x) {
  return ratio_series<T>([&](double k) { return x / (a + k); });
}

template <class T>
Tail<T> gamma_tail(const T& a, const T& x) {
  if (a < 1 && x < 1.5) {  // Every part is as small as a, and so is the upper tail.
    T power = 1;
    const T sum = series(T(0), [&](double k) { return (power = power * (-x / k)) / (a + k); });
    return {Lower, a * log(x) - log_rising(T(1), a) + log1p(a * sum)};
  }
  const Side side = x - a < 1 ? Lower : Upper;
  const T weight = log_gamma_weight(a, x);
  if (a > kLargeShape && abs(x - a) < 0.3 * a) {
    const T slope = a - x - 1;
    const auto exponent = [&](const T& u) { return (a - 1) * log1pmx(u) + slope * u; };
    return {side, weight + log(tail_integral<T>(side, value_of(slope), value_of(a), exponent))};
  }
  return {side, weight + log(side == Lower ? lower_gamma_series(a, x) / a : upper_gamma_fraction(a, x))};
}

template <class T>
T on_side(Side side, const T& lower) {
  return side == Lower ? lower : 1 - lower;
}

template <class T>
T gammainc(Side side, const T& a, const T& x) {
  if (a < 0 || x < 0 || (a == 0 && x == 0) || (is_infinite(a) && is_infinite(x))) return kNan;
  if (a == 0 || is_infinite(a) || is_infinite(x)) return on_side<T>(side, x > a ? 1 : 0);
  if (x == 0) return on_side<T>(side, pow(x, a) * (exp(-x) * lower_gamma_series(a, x) * rgamma(a + 1)));
  return gamma_tail(a, x).probability(side);
}

// A point between 0 and 1, with its distance from 1. The smaller of the two has the precision.
template <class T>
struct Share {
  T x;
  T y;

  static Share of_odds(const T& odds) {
    return odds < 1 ? Share{odds / (1 + odds), 1 / (1 + odds)} : Share{1 / (1 + 1 / odds), 1 / (1 + odds)};
  }
  Share mirrored() const { return {y, x}; }
  T log_x() const { return x < 0.5 ? log(x) : log1p(-y); }
};

// log(x^a y^b / B(a, b)), the density of the logarithm of the odds.
template <class T>
T log_beta_weight(const T& a, const T& b, const Share<T>& at) {
  if (a < kStirling || b < kStirling) return a * at.log_x() + b * at.mirrored().log_x() - log_beta(a, b);
  const T sum = a + b, lead = a * at.y - b * at.x;
  return a * deviance<T>(at.x * (sum / a), -lead / a) + b * deviance<T>(at.y * (sum / b), lead / b) +
         0.5 * log(a / sum * b / (2 * kPi)) + stirling_rest(sum) - stirling_rest(a) - stirling_rest(b);
}

// The lower tail is x^a / (a B(a, b)) times one more than this.
template <class T>
T lower_beta_series(const T& a, const T& b, const T& x) {
  T power = 1;
  return a * series(T(0), [&](double k) { return (power = power * ((k - b) * x / k)) / (a + k); });
}

// For a point below the mean.
template <class T>
T log_lower_beta(const T& a, const T& b, const Share<T>& at) {
  const auto& [x, y] = at;
  if (a < 1) return a * at.log_x() + log_rising(b, a) - log_rising(T(1), a) + log1p(lower_beta_series(a, b, x));
  const T weight = log_beta_weight(a, b, at), lead = a * y - b * x;
  if (a > kLargeShape && b > kLargeShape && lead < 0.3 * std::min(a, b)) {
    const T slope = lead - at.y + at.x;
    const auto exponent = [&](const T& u) {
      return (a - 1) * log1pmx<T>(u * at.y) + (b - 1) * log1pmx<T>(-u * at.x) + slope * u;
    };
    return weight + log(tail_integral<T>(Lower, value_of(slope), value_of(a * y * y + b * x * x), exponent));
  }
  // The even part of the usual continued fraction, in which nothing cancels (DiDonato and Morris, 1992).
  return weight + log(continued_fraction<T>(a / (a + 1) * (lead + 1), [&](double n) {
           const T under = a + (2 * n - 1), step = n * ((b - n) * at.x);
           return std::pair<T, T>((a + (n - 1)) / under * ((a + b + (n - 1)) * at.x / under) * step,
                                  n + step / under + (a + n) / (under + 2) * (lead + 1 + n * (1 + at.y)));
         }));
}

template <class T>
Tail<T> beta_tail(const T& a, const T& b, const Share<T>& at) {
  if (at.x * (b + 1) < at.y * (a + 1)) return {Lower, log_lower_beta(a, b, at)};
  return {Upper, log_lower_beta(b, a, at.mirrored())};
}

template <class T>
T betainc(Side side, const T& a, const T& b, const Share<T>& at) {
  if (a < 0 || b < 0 || at.x < 0 || at.y < 0 || (a == 0 && b == 0) || (is_infinite(a) && is_infinite(b))) return kNan;
  if (a == 0 || is_infinite(b)) return on_side<T>(side, at.x > 0 ? 1 : 0);
  if (b == 0 || is_infinite(a)) return on_side<T>(side, at.y > 0 ? 0 : 1);
  if (at.y == 0) return betainc(other(side), b, a, at.mirrored());
  if (at.x > 0) return beta_tail(a, b, at).probability(side);
  if (!varies(at.x) || a > degree_of(at.x)) return on_side<T>(side, 0);
  return on_side<T>(side, pow(at.x, a) * ((1 + lower_beta_series(a, b, at.x)) * exp(-log_beta(a, b)) / a));
}

// A distribution of positive numbers at one point, as a function of that point's logarithm.
struct Probe {
  Tail<double> tail;
  double log_density;
  double density_slope;  // Of its logarithm.
};

// The positive number whose tail on that side is `p`, by Halley's method on the logarithms of both. The logarithm of
// either tail is concave there, so it converges from anywhere, and a limit on the step only keeps it from going far.
double quantile(Side side, double p, double x, FunctionRef<Probe(double)> probe) {
  if (p > 0.5) return quantile(other(side), 1 - p, x, probe);
  constexpr double kLeast = std::numeric_limits<double>::min(), kMost = std::numeric_limits<double>::max();
  const double target = log(p);
  double limit = 1;
  for (int steps = 0; steps < 200; ++steps) {
    x = std::clamp(x, kLeast, kMost);
    const Probe at = probe(x);
    const double logarithm = at.tail.log_probability(side), error = logarithm - target;
    const double slope = (side == Lower ? 1 : -1) * exp(at.log_density - logarithm);
    double step = -error / slope;
    if (const double bend = step * (at.density_slope - slope) / 2; abs(bend) < 0.5) step /= 1 + bend;
    if (x == kLeast && step < 0) return x * exp(step);
    if (x == kMost && step > 0) return kInfinity;
    if (!(abs(step) < limit)) step = std::copysign(std::exchange(limit, std::min(2 * limit, 512.0)), -error * slope);
    x = abs(step) < 1 ? x + x * expm1(step) : x * exp(step);
    if (abs(step) < kEpsilon || (abs(step) < 1e-6 && abs(error) < 1e-6)) break;
  }
  return x;
}

// Gives derivatives to a quantile, at which the density of its logarithm is known.
template <class T, class TailAt>
T varying_quantile(Side side, const T& p, double x, double log_density, int degree, TailAt tail_at) {
  if (p > 0.5) return varying_quantile<T>(other(side), 1 - p, x, log_density, degree, tail_at);
  if (x == 0 || x == kInfinity) return x;
  const double slope = (side == Lower ? 1 : -1) * exp(log_density - log(value_of(p)));
  const auto residual = [&](const T& ratio) { return tail_at(x * ratio).log_probability(side) - log(p); };
  return x * implicit<T>(1, slope, degree, residual);
}

double normal_deviate(Side side, double p) { return side == Lower ? normal_quantile(p) : -normal_quantile(p); }

double gamma_quantile(Side side, double a, double p) {
  // The first term of the series gives a lower bound. Wilson and Hilferty's cube is near for a large shape.
  const double bound = exp(((side == Lower ? log(p) : log1p(-p)) + log_gamma(a + 1)) / a);
  const double cube = a * whole_power(1 - 1 / (9 * a) + normal_deviate(side, p) / (3 * sqrt(a)), 3);
  return quantile(side, p, a > kLargeShape ? cube : std::max(bound, cube),
                  [&](double x) { return Probe{gamma_tail(a, x), log_gamma_weight(a, x), a - x}; });
}

template <class T>
T gammaincinv(Side side, const T& a, const T& p) {
  if (a < 0 || p < 0 || p > 1) return kNan;
  if (p == 0 || p == 1) return (p == 0) == (side == Lower) ? 0 : kInfinity;
  if (a == 0 || is_infinite(a)) return kNan;
  const double x = gamma_quantile(side, value_of(a), value_of(p));
  const int degree = highest_degree(a, p);
  if (degree == 0) return x;
  return varying_quantile(side, p, x, log_gamma_weight(value_of(a), x), degree,
                          [&](const T& point) { return gamma_tail(a, point); });
}

double odds_quantile(Side side, double a, double b, double p) {
  const double spread = sqrt(1 / std::max(a, 1.0) + 1 / std::max(b, 1.0));
  return quantile(side, p, a / b * exp(spread * normal_deviate(side, p)), [&](double odds) {
    const auto at = Share<double>::of_odds(odds);
    return Probe{beta_tail(a, b, at), log_beta_weight(a, b, at), a * at.y - b * at.x};
  });
}

// x / (1 - x), for the x at which the incomplete beta function is `p`.
template <class T>
T beta_odds_inverse(Side side, const T& a, const T& b, const T& p) {
  if (a <= 0 || b <= 0 || is_infinite(a) || is_infinite(b) || p < 0 || p > 1) return kNan;
  if (p == 0 || p == 1) return (p == 0) == (side == Lower) ? 0 : kInfinity;
  const double odds = odds_quantile(side, value_of(a), value_of(b), value_of(p));
  const int degree = highest_degree(a, b, p);
  if (degree == 0) return odds;
  const double log_density = log_beta_weight(value_of(a), value_of(b), Share<double>::of_odds(odds));
  return varying_quantile(side, p, odds, log_density, degree,
                          [&](const T& point) { return beta_tail(a, b, Share<T>::of_odds(point)); });
}

template <class T>
T betaincinv(Side side, const T& a, const T& b, const T& p) {
  return Share<T>::of_odds(beta_odds_inverse(side, a, b, p)).x;
}

// Student's distribution is the normal one to every digit from here on.
constexpr double kNormalFreedom = 1e25;

template <class T>
T student_peak(const T& freedom) {
  return exp(log_rising<T>(freedom / 2, 0.5)) / sqrt(kPi * freedom);
}

template <class T>
T stdtr(const T& freedom, const T& t) {
  if (freedom <= 0) return kNan;
  if (freedom > kNormalFreedom) return 0.5 * erfc(-t / std::numbers::sqrt2);
  if (is_infinite(t)) return t > 0 ? 1 : 0;
  const T odds = t / freedom * t, half = freedom / 2;
  if (abs(t) < 1 && odds < 0.25) {  // The beta function has no derivative at t = 0.
    const auto ratio = [&](double k) { return (half + (k - 0.5)) * odds * ((0.5 - k) / ((k + 0.5) * k)); };
    return 0.5 + t * student_peak(freedom) * ratio_series<T>(ratio);
  }
  const T tail = odds < 1e100 ? 0.5 * betainc<T>(Upper, 0.5, half, Share<T>::of_odds(odds))
                              : student_peak(freedom) / sqrt(freedom) * pow(sqrt(freedom) / abs(t), freedom);
  return t < 0 ? tail : 1 - tail;
}

template <class T>
T stdtrit(const T& freedom, const T& p) {
  if (freedom <= 0 || p < 0 || p > 1) return kNan;
  if (p > 0.5) return -stdtrit<T>(freedom, 1 - p);
  if (p == 0) return -kInfinity;
  const double n = std::min(value_of(freedom), kNormalFreedom), tail = value_of(p), peak = student_peak(n);
  const double odds = beta_odds_inverse(Upper, 0.5, n / 2, 2 * tail);
  const double t = 0 - sqrt(n) * (odds < kInfinity ? sqrt(odds) : pow(tail * sqrt(n) / peak, -1 / n));
  const double density = peak * exp(-(n + 1) / 2 * log1p(odds));
  return implicit<T>(t, density, highest_degree(freedom, p), [&](const T& x) { return stdtr(freedom, x) - p; });
}

// clang-format off
constexpr Function kFunctions[] = {
    function<2, [](auto a, auto x) { return gammainc(Lower, a, x); }>("gammainc"),
    function<2, [](auto a, auto x) { return gammainc(Upper, a, x); }>("gammaincc"),
    function<2, [](auto a, auto p) { return gammaincinv(Lower, a, p); }>("gammaincinv"),
    function<2, [](auto a, auto p) { return gammaincinv(Upper, a, p); }>("gammainccinv"),
    function<3, []<class T>(T a, T b, T x) { return betainc<T>(Lower, a, b, {x, 1 - x}); }>("betainc"),
    function<3, []<class T>(T a, T b, T x) { return betainc<T>(Upper, a, b, {x, 1 - x}); }>("betaincc"),
    function<3, []<class T>(T a, T b, T odds) { return betainc(Lower, a, b, Share<T>::of_odds(odds)); }>("beta_odds"),
    function<3, [](auto a, auto b, auto p) { return betaincinv(Lower, a, b, p); }>("betaincinv"),
    function<3, [](auto a, auto b, auto p) { return betaincinv(Upper, a, b, p); }>("betainccinv"),
    function<3, [](auto a, auto b, auto p) { return beta_odds_inverse(Lower, a, b, p); }>("beta_odds_inverse"),
    function<2, [](auto freedom, auto t) { return stdtr(freedom, t); }>("stdtr"),
    function<2, [](auto freedom, auto p) { return stdtrit(freedom, p); }>("stdtrit"),
};
// clang-format on

}  // namespace

Functions incomplete_functions() { return kFunctions; }

}  // namespace msc::special
