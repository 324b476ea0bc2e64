// The continuous distributions.
#include <algorithm>
#include <cmath>
#include <utility>

#include "library/native/random/sampler.h"
#include "library/native/random/ziggurat_widths.h"

namespace msc::random {
namespace {

// Marsaglia and Tsang's method. A point is under the density at once if it is within the width of the layer above.
struct Ziggurat {
  const std::array<double, 256>& widths;
  double (*density)(double);

  double tail() const { return widths.back(); }
  double inner_width(std::size_t layer) const { return layer == 0 ? tail() : layer == 1 ? 0 : widths[layer - 1]; }
  bool is_under(std::size_t layer, double x, double height) const {
    const double floor = density(widths[layer]);
    return (density(inner_width(layer)) - floor) * height + floor < density(x);
  }
};

constexpr Ziggurat kNormal{kNormalWidths, [](double x) { return std::exp(-0.5 * x * x); }};
constexpr Ziggurat kExponential{kExponentialWidths, [](double x) { return std::exp(-x); }};

template <class T>
T ziggurat_normal(Bits& bits) {
  constexpr bool kIsDouble = std::is_same_v<T, double>;
  constexpr int kDigits = kIsDouble ? 52 : 23;
  const auto uniform = [&]() -> T { return kIsDouble ? bits.uniform() : bits.uniform_float(); };
  while (true) {
    const std::uint64_t word = kIsDouble ? bits.next64() : bits.next32();
    const std::size_t layer = word & 0xff;
    const auto size = static_cast<std::int64_t>(word >> 9 & ((std::uint64_t{1} << kDigits) - 1));
    const T x = static_cast<T>(size) * static_cast<T>(kNormal.widths[layer] / (std::int64_t{1} << kDigits));
    if (x < kNormal.inner_width(layer) || (layer > 0 && kNormal.is_under(layer, x, uniform())))
      return std::copysign(x, static_cast<T>(1 - static_cast<int>(word >> 7 & 2)));
    while (layer == 0) {
      const T beyond = -static_cast<T>(0.27366123732975827203338247596) * std::log1p(-uniform());
      const T height = -std::log1p(-uniform());
      if (height + height > beyond * beyond)
        return ((size >> 8 & 1) != 0 ? -1 : 1) * (static_cast<T>(kNormal.tail()) + beyond);
    }
  }
}

}  // namespace

double Sampler::polar_normal() {
  if (const std::optional<double> spare = std::exchange(bits_.spare_normal, {})) return *spare;
  while (true) {
    const double x = 2 * uniform() - 1;
    const double y = 2 * uniform() - 1;
    const double square = x * x + y * y;
    if (square >= 1 || square == 0) continue;
    const double scale = std::sqrt(-2 * std::log(square) / square);
    bits_.spare_normal = scale * x;
    return scale * y;
  }
}

double Sampler::normal() { return is_legacy_ ? polar_normal() : ziggurat_normal<double>(bits_); }

float Sampler::normal_float() { return ziggurat_normal<float>(bits_); }

double Sampler::exponential() {
  if (is_legacy_) return -std::log(1 - uniform());
  while (true) {
    const std::uint64_t word = bits_.next64() >> 3;
    const std::size_t layer = word & 0xff;
    const double x = static_cast<double>(word >> 8) * (kExponential.widths[layer] * 0x1p-53);
    if (x < kExponential.inner_width(layer)) return x;
    if (layer == 0) return kExponential.tail() - std::log1p(-uniform());
    if (kExponential.is_under(layer, x, uniform())) return x;
  }
}

// Marsaglia and Tsang's method, and below 1, rejection from a Weibull distribution.
double Sampler::gamma(double shape) {
  if (shape == 1) return exponential();
  if (shape == 0 || !std::isfinite(shape)) return shape;
  while (shape < 1) {
    const double u = uniform();
    const double slack = exponential();
    const bool is_head = u <= 1 - shape;
    const double excess = is_head ? 0 : -std::log((1 - u) / shape);
    const double x = std::pow(is_head ? u : 1 - shape + shape * excess, 1 / shape);
    if (x <= slack + excess) return x;
  }
  const double mode = shape - 1.0 / 3;
  const double spread = 1 / std::sqrt(9 * mode);
  while (true) {
    const double x = normal();
    const double root = 1 + spread * x;
    if (root <= 0) continue;
    const double cube = root * root * root;
    const double u = uniform();
    if (u < 1 - 0.0331 * (x * x) * (x * x) || std::log(u) < 0.5 * x * x + mode * (1 - cube + std::log(cube)))
      return mode * cube;
  }
}

double Sampler::beta(double a, double b) {
  if (!(a <= 1 && b <= 1)) {
    const double first = gamma(a);
    return first / (first + gamma(b));
  }
  while (true) {  // Jöhnk's method.
    const double u = uniform();
    const double v = uniform();
    const double x = std::pow(u, 1 / a);
    const double y = std::pow(v, 1 / b);
    if (x + y > 1 || u + v == 0) continue;
    if (x + y > 0) return x / (x + y);
    return 1 / (1 + std::exp(std::log(v) / b - std::log(u) / a));
  }
}

double Sampler::student(double freedom) {
  const double numerator = normal();
  return std::sqrt(freedom / 2) * numerator / std::sqrt(gamma(freedom / 2));
}

}  // namespace msc::random
