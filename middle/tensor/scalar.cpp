// The special functions that the C library lacks.
#include "middle/tensor/scalar.h"

#include <limits>
#include <numbers>
#include <vector>

namespace msc::ir::scalar {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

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
  const double reduced = x - std::nearbyint(x);
  const double cotangent = std::abs(reduced) == 0.5 ? 0 : 1 / std::tan(kPi * reduced);
  double sum = 0;
  for (std::size_t power = coefficients.size(); power-- > 0;) sum = sum * cotangent + coefficients[power];
  return sum;
}

// Recurs upward until the asymptotic series has converged to double precision.
double polygamma_of_positive(double x, std::int64_t order) {
  constexpr double kBernoulli[] = {1.0 / 6,  -1.0 / 30,     1.0 / 42, -1.0 / 30,
                                   5.0 / 66, -691.0 / 2730, 7.0 / 6,  -3617.0 / 510};
  const auto n = static_cast<double>(order);
  double sum = 0;
  while (x < 12 + 2 * n) {
    sum += std::pow(x, -n - 1);
    x += 1;
  }
  sum += (order == 0 ? -std::log(x) : std::pow(x, -n) / n) + std::pow(x, -n - 1) / 2;
  double factor = (n + 1) / 2 * std::pow(x, -n - 2);
  double k = 2;
  for (const double bernoulli : kBernoulli) {
    sum += bernoulli * factor;
    factor *= (k + n) * (k + n + 1) / ((k + 1) * (k + 2) * x * x);
    k += 2;
  }
  return (order % 2 == 0 ? -1 : 1) * std::tgamma(n + 1) * sum;
}

}  // namespace

double erfinv(double x) {
  const double size = std::abs(x);
  if (!(size < 1)) return size == 1 ? x * kInfinity : kNan;
  // Winitzki's approximation has three digits, and each step of Halley's method triples them.
  constexpr double kShape = 0.147;
  const double logarithm = std::log1p(-size) + std::log1p(size);
  const double middle = 2 / (kPi * kShape) + logarithm / 2;
  double y = size < 0.01 ? size / (2 * std::numbers::inv_sqrtpi)
                         : std::sqrt(std::sqrt(middle * middle - logarithm / kShape) - middle);
  for (int step = 0; step < 3; ++step) {
    const double error = size < 0.5 ? std::erf(y) - size : (1 - size) - std::erfc(y);
    y -= error / (2 * std::numbers::inv_sqrtpi * std::exp(-y * y) + y * error);
  }
  return std::copysign(y, x);
}

double polygamma(double x, std::int64_t order) {
  if (x > 0) return polygamma_of_positive(x, order);
  const bool odd = order % 2 != 0;
  if (x == 0) return odd || std::signbit(x) ? kInfinity : -kInfinity;
  if (!std::isfinite(x)) return kNan;
  if (x == std::floor(x)) return odd ? kInfinity : kNan;
  return (odd ? -1 : 1) * polygamma_of_positive(1 - x, order) - kPi * cotangent_derivative(x, order);
}

}  // namespace msc::ir::scalar
