// The continuous distributions.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "middle/tensor/random/samplers.h"
#include "middle/tensor/random/ziggurat_widths.h"

namespace msc::random {
namespace {

using std::numbers::pi;

template <class T>
constexpr bool kIsDouble = std::is_same_v<T, double>;

template <class T>
T uniform(Stream& stream) {
  return kIsDouble<T> ? stream.uniform() : stream.uniform_float();
}

// In (0, 1).
double positive_uniform(Stream& stream) {
  while (true)
    if (const double u = stream.uniform(); u > 0) return u;
}

// Marsaglia and Tsang's ziggurat. A point is a layer and a number of steps across it, and is under the density at once
// if it is within the width of the layer above.
template <class T>
struct Ziggurat {
  constexpr Ziggurat(const std::array<double, 256>& widths, int digits, double (*density)(double))
      : widths(widths), density(density) {
    const auto steps = static_cast<double>(std::int64_t{1} << digits);
    for (std::size_t layer = 0; layer < widths.size(); ++layer) {
      step[layer] = static_cast<T>(widths[layer] / steps);
      // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is not negative, and lround is not constexpr.
      inner_steps[layer] = static_cast<std::int64_t>(inner_width(layer) / widths[layer] * steps + 0.5);
    }
  }

  constexpr double tail() const { return widths.back(); }
  constexpr double inner_width(std::size_t layer) const {
    return layer == 0 ? tail() : layer == 1 ? 0 : widths[layer - 1];
  }
  bool is_under(std::size_t layer, T x, T height) const {
    const auto floor = static_cast<T>(density(widths[layer]));
    return (static_cast<T>(density(inner_width(layer))) - floor) * height + floor < density(x);
  }

  const std::array<double, 256>& widths;
  double (*density)(double);
  std::array<T, 256> step{};
  std::array<std::int64_t, 256> inner_steps{};
};

template <class T>
constexpr Ziggurat<T> kNormal{kNormalWidths, kIsDouble<T> ? 52 : 23, [](double x) { return std::exp(-0.5 * x * x); }};
template <class T>
constexpr Ziggurat<T> kExponential{kExponentialWidths, kIsDouble<T> ? 53 : 23,
                                   [](double x) -> double { return std::exp(-x); }};

template <class T>
T normal_tail(Stream& stream) {
  while (true) {
    const T beyond = -static_cast<T>(0.27366123732975827203338247596) * std::log1p(-uniform<T>(stream));
    const T height = -std::log1p(-uniform<T>(stream));
    if (height + height > beyond * beyond) return static_cast<T>(kNormal<T>.tail()) + beyond;
  }
}

// Marsaglia's polar method.
[[gnu::noinline]] double polar_normal(Stream stream) {
  if (const std::optional<double> spare = stream.take_spare()) return *spare;
  while (true) {
    const double x = 2 * stream.uniform() - 1;
    const double y = 2 * stream.uniform() - 1;
    const double square = x * x + y * y;
    if (square >= 1 || square == 0) continue;
    const double scale = std::sqrt(-2 * std::log(square) / square);
    stream.keep_spare(scale * x);
    return scale * y;
  }
}

template <class T>
T normal(Stream& stream);

// For the 1 point in 100 that is not under the density at once. It is apart so that the rest need no stack frame.
template <class T>
[[gnu::noinline]] T outer_normal(Stream stream, std::size_t layer, std::int64_t steps, T x) {
  if (layer == 0) return ((steps >> 8 & 1) != 0 ? -1 : 1) * normal_tail<T>(stream);
  return kNormal<T>.is_under(layer, std::abs(x), uniform<T>(stream)) ? x : normal<T>(stream);
}

template <class T>
T normal(Stream& stream) {
  if (stream.is_legacy()) return static_cast<T>(polar_normal(stream));
  constexpr std::uint64_t kSteps = std::uint64_t{1} << (kIsDouble<T> ? 52 : 23);
  const std::uint64_t word = kIsDouble<T> ? stream.next64() : stream.next32();
  const std::size_t layer = word & 0xff;
  const auto steps = static_cast<std::int64_t>(word >> 9 & (kSteps - 1));
  // The sign is even odds, so a branch on it would be mispredicted half of the time.
  const T x = static_cast<T>(steps) * kNormal<T>.step[layer] * static_cast<T>(1 - static_cast<int>(word >> 7 & 2));
  return steps < kNormal<T>.inner_steps[layer] ? x : outer_normal<T>(stream, layer, steps, x);
}

template <class T>
T exponential_by_inversion(Stream& stream) {
  return static_cast<T>(-std::log1p(-static_cast<double>(uniform<T>(stream))));
}

template <class T>
T exponential(Stream& stream);

template <class T>
[[gnu::noinline]] T outer_exponential(Stream stream, std::size_t layer, T x) {
  if (layer == 0) return static_cast<T>(kExponential<T>.tail()) - std::log1p(-uniform<T>(stream));
  return kExponential<T>.is_under(layer, x, uniform<T>(stream)) ? x : exponential<T>(stream);
}

template <class T>
T exponential(Stream& stream) {
  if (stream.is_legacy()) return static_cast<T>(-std::log(1 - stream.uniform()));
  const std::uint64_t word = kIsDouble<T> ? stream.next64() >> 3 : stream.next32() >> 1;
  const std::size_t layer = word & 0xff;
  const auto steps = static_cast<std::int64_t>(word >> 8);
  const T x = static_cast<T>(steps) * kExponential<T>.step[layer];
  return steps < kExponential<T>.inner_steps[layer] ? x : outer_exponential<T>(stream, layer, x);
}

// Marsaglia and Tsang's method, and below 1, rejection from a Weibull distribution.
template <class T>
[[gnu::noinline]] T gamma(Stream& stream, double given_shape) {
  const auto shape = static_cast<T>(given_shape);
  if (shape == 1) return exponential<T>(stream);
  if (!(shape > 0) || std::isinf(shape)) return shape;
  while (shape < 1) {
    const T u = uniform<T>(stream);
    const T slack = exponential<T>(stream);
    const bool is_head = u <= 1 - shape;
    const T excess = is_head ? 0 : -std::log((1 - u) / shape);
    const T x = std::pow(is_head ? u : 1 - shape + shape * excess, 1 / shape);
    if (x <= slack + excess) return x;
  }
  const T mode = shape - T{1} / 3;
  const T spread = 1 / std::sqrt(9 * mode);
  while (true) {
    const T x = normal<T>(stream);
    const T root = 1 + spread * x;
    if (root <= 0) continue;
    const T cube = root * root * root;
    const T u = uniform<T>(stream);
    if (u < 1 - static_cast<T>(0.0331) * (x * x) * (x * x) ||
        std::log(u) < T{0.5} * x * x + mode * (1 - cube + std::log(cube)))
      return mode * cube;
  }
}

double chisquare(Stream& stream, double freedom) { return 2 * gamma<double>(stream, freedom / 2); }

double beta(Stream& stream, double a, double b) {
  if (!(a <= 1 && b <= 1)) {
    const auto first = gamma<double>(stream, a);
    return first / (first + gamma<double>(stream, b));
  }
  while (true) {  // Jöhnk's method.
    const double u = stream.uniform();
    const double v = stream.uniform();
    const double x = std::pow(u, 1 / a);
    const double y = std::pow(v, 1 / b);
    if (x + y > 1 || u + v == 0) continue;
    if (x + y > 0) return x / (x + y);
    return 1 / (1 + std::exp(std::log(v) / b - std::log(u) / a));
  }
}

double student(Stream& stream, double freedom) {
  const auto numerator = normal<double>(stream);
  return std::sqrt(freedom / 2) * numerator / std::sqrt(gamma<double>(stream, freedom / 2));
}

double cauchy(Stream& stream) {
  const auto numerator = normal<double>(stream);
  return numerator / normal<double>(stream);
}

double noncentral_chisquare(Stream& stream, double freedom, double offset) {
  if (std::isnan(offset)) return offset;
  if (offset == 0) return chisquare(stream, freedom);
  if (!(freedom > 1)) return chisquare(stream, freedom + 2 * poisson(stream, offset / 2));
  const double central = chisquare(stream, freedom - 1);
  const double shifted = normal<double>(stream) + std::sqrt(offset);
  return central + shifted * shifted;
}

double fisher(Stream& stream, double above, double below, double offset) {
  const double numerator = noncentral_chisquare(stream, above, offset) * below;
  return numerator / (chisquare(stream, below) * above);
}

double laplace(Stream& stream) {
  const double u = positive_uniform(stream);
  return u >= 0.5 ? -std::log(2 - u - u) : std::log(u + u);
}

double gumbel(Stream& stream) { return -std::log(-std::log(1 - positive_uniform(stream))); }

double logistic(Stream& stream) {
  const double u = positive_uniform(stream);
  return std::log(u / (1 - u));
}

double rayleigh(Stream& stream) {
  return std::sqrt(2 * (stream.is_legacy() ? exponential_by_inversion<double>(stream) : exponential<double>(stream)));
}

// Michael, Schucany and Haas's method, which picks one of the two roots of a quadratic.
double wald(Stream& stream, double mean, double scale) {
  const auto x = normal<double>(stream);
  const double square = mean * x * x;
  const double root = mean + mean / (2 * scale) * (square - std::sqrt(4 * scale * square + square * square));
  return stream.uniform() <= mean / (mean + root) ? root : mean * mean / root;
}

// Best and Fisher's method: rejection from a wrapped Cauchy distribution.
double von_mises(Stream& stream, double centre, double concentration) {
  if (std::isnan(concentration)) return concentration;
  if (concentration < 1e-8) return pi * (2 * stream.uniform() - 1);
  if (concentration > 1e6 && !stream.is_legacy()) {
    const double angle = centre + std::sqrt(1 / concentration) * normal<double>(stream);
    return angle < -pi ? angle + 2 * pi : angle > pi ? angle - 2 * pi : angle;
  }
  const double root = 1 + std::sqrt(1 + 4 * concentration * concentration);
  const double rho = (root - std::sqrt(2 * root)) / (2 * concentration);
  const double width = concentration < 1e-5 ? 1 / concentration + concentration : (1 + rho * rho) / (2 * rho);
  while (true) {
    const double z = std::cos(pi * stream.uniform());
    const double cosine = (1 + width * z) / (width + z);
    const double y = concentration * (width - cosine);
    const double v = stream.uniform();
    if (y * (2 - y) - v < 0 && std::log(y / v) + 1 - y < 0) continue;
    const double angle = (stream.uniform() < 0.5 ? -std::acos(cosine) : std::acos(cosine)) + centre;
    return (std::fmod(std::abs(angle) + pi, 2 * pi) - pi) * (angle < 0 ? -1 : 1);
  }
}

template <double (*kDraw)(Stream&)>
double by_default_generator(std::uint64_t* state) {
  Stream stream(state, Generator::Pcg64, /*is_legacy=*/false);
  return kDraw(stream);
}

template <auto kDraw, class Stored = double>
constexpr auto row = Elementwise<kDraw, Stored>::row;

constexpr Distribution kRows[] = {
    row<uniform<double>>("uniform"),
    row<normal<double>>("normal"),
    row<exponential<double>>("exponential"),
    row<exponential_by_inversion<double>>("inverted_exponential"),
    row<gamma<double>>("gamma"),
    row<uniform<float>, float>("uniform32"),
    row<normal<float>, float>("normal32"),
    row<exponential<float>, float>("exponential32"),
    row<exponential_by_inversion<float>, float>("inverted_exponential32"),
    row<gamma<float>, float>("gamma32"),
    row<beta>("beta"),
    row<student>("student"),
    row<cauchy>("cauchy"),
    row<noncentral_chisquare>("chisquare"),
    row<fisher>("fisher"),
    row<laplace>("laplace"),
    row<gumbel>("gumbel"),
    row<logistic>("logistic"),
    row<rayleigh>("rayleigh"),
    row<wald>("wald"),
    row<von_mises>("von_mises"),
};

}  // namespace

constinit const Distributions kContinuous = kRows;

[[gnu::flatten]] double default_uniform(std::uint64_t* state) noexcept {
  return by_default_generator<uniform<double>>(state);
}
[[gnu::flatten]] double default_normal(std::uint64_t* state) noexcept {
  return by_default_generator<normal<double>>(state);
}
[[gnu::flatten]] double default_exponential(std::uint64_t* state) noexcept {
  return by_default_generator<exponential<double>>(state);
}

double standard_normal(Stream& stream) { return normal<double>(stream); }
double standard_exponential(Stream& stream) { return exponential<double>(stream); }
double standard_gamma(Stream& stream, double shape) { return gamma<double>(stream, shape); }

}  // namespace msc::random
