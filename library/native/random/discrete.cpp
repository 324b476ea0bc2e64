// The discrete distributions.
#include <algorithm>
#include <bit>
#include <cmath>

#include "library/native/random/sampler.h"

namespace msc::random {
namespace {

std::uint64_t ones(int count) { return count == 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1; }

int width_for(std::uint64_t most, int width) { return width < 32 ? width : most <= ones(32) ? 32 : 64; }

// What Stirling's formula leaves out of log(x!).
double stirling_error(double x) {
  const double square = x * x;
  return (13680 - (462 - (132 - (99 - 140 / square) / square) / square) / square) / x / 166320;
}

// Whether `height` is below the binomial probability of `k`, relative to that of the mode.
bool is_under_binomial(double height, double k, double mode, double n, double p) {
  const double q = 1 - p;
  const double variance = n * p * q;
  const double distance = std::abs(k - mode);
  if (distance <= 20 || distance >= variance / 2 - 1) {
    const double odds = p / q;
    double ratio = 1;
    for (std::int64_t step = 1; static_cast<double>(step) <= distance; ++step) {
      const double factor = odds * (n + 1) / (std::min(k, mode) + static_cast<double>(step)) - odds;
      ratio = k > mode ? ratio * factor : ratio / factor;
    }
    return height <= ratio;
  }
  const double margin = distance / variance * ((distance * (distance / 3 + 0.625) + 1.0 / 6) / variance + 0.5);
  const double gaussian = -distance * distance / (2 * variance);
  const double level = std::log(height);
  if (std::abs(level - gaussian) > margin) return level < gaussian;
  const double above_mode = n + 1 - mode;
  const double above_k = n + 1 - k;
  return level <= (mode + 0.5) * std::log((mode + 1) / (k + 1)) + (n - mode + 0.5) * std::log(above_mode / above_k) +
                      (k - mode) * std::log(above_k * p / ((k + 1) * q)) + stirling_error(mode + 1) +
                      stirling_error(above_mode) + stirling_error(k + 1) + stirling_error(above_k);
}

}  // namespace

std::uint64_t Sampler::next(int width) {
  if (width >= 32) return width == 32 ? bits_.next32() : bits_.next64();
  if (buffered_ < width) {
    buffer_ = bits_.next32();
    buffered_ = 32;
  }
  const std::uint64_t value = buffer_ & ones(width);
  buffer_ >>= width;
  buffered_ -= width;
  return value;
}

std::uint64_t Sampler::masked_up_to(std::uint64_t most, int width) {
  if (most == 0) return 0;
  while (true) {
    const std::uint64_t value = next(width_for(most, width)) & ones(std::bit_width(most));
    if (value <= most) return value;
  }
}

// Lemire's method: the high half of a product, unless the low half shows that it would be biased.
std::uint64_t Sampler::up_to(std::uint64_t most, int width) {
  width = width_for(most, width);
  if (is_legacy_ || most == 0 || most >= ones(width)) return masked_up_to(most, width);
  while (true) {
    const __uint128_t product = __uint128_t{next(width)} * (most + 1);
    const std::uint64_t low = product & ones(width);
    if (low > most || low >= (ones(width) - most) % (most + 1)) return product >> width;
  }
}

double Sampler::poisson(double mean) {
  if (mean == 0) return 0;
  if (mean < 10) {
    const double limit = std::exp(-mean);
    double count = -1;
    for (double product = 1; product > limit; ++count) product *= uniform();
    return std::max(count, 0.0);
  }
  // Hörmann's transformed rejection.
  const double b = 0.931 + 2.53 * std::sqrt(mean);
  const double a = -0.059 + 0.02483 * b;
  while (true) {
    const double u = uniform() - 0.5;
    const double v = uniform();
    const double room = 0.5 - std::abs(u);
    const double k = std::floor((2 * a / room + b) * u + mean + 0.43);
    if (room >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) return k;
    if (k < 0 || (room < 0.013 && v > room)) continue;
    if (std::log(v) + std::log(1.1239 + 1.1328 / (b - 3.4)) - std::log(a / (room * room) + b) <=
        -mean + k * std::log(mean) - std::lgamma(k + 1))
      return k;
  }
}

double Sampler::binomial_by_inversion(double trials, double chance) {
  const double q = 1 - chance;
  const double bound = std::floor(std::min(trials, trials * chance + 10 * std::sqrt(trials * chance * q + 1)));
  while (true) {
    double left = uniform();
    double probability = std::exp(trials * std::log(q));
    for (int k = 0; k <= bound; ++k) {
      if (left <= probability) return k;
      left -= probability;
      probability = (trials - k) * chance * probability / ((k + 1) * q);
    }
  }
}

// Kachitvichyanukul and Schmeiser's BTPE: a triangle, two parallelograms and two exponential tails cover the density.
double Sampler::binomial_by_rejection(double trials, double chance) {
  const double q = 1 - chance;
  const double peak = trials * chance + chance;
  const double mode = std::floor(peak);
  const double triangle = std::floor(2.195 * std::sqrt(trials * chance * q) - 4.6 * q) + 0.5;
  const double middle = mode + 0.5;
  const double left = middle - triangle;
  const double right = middle + triangle;
  const double height = 0.134 + 20.5 / (15.3 + mode);
  const auto rate = [](double slope) { return slope * (1 + slope / 2); };
  const double left_rate = rate((peak - left) / (peak - left * chance));
  const double right_rate = rate((right - peak) / (right * q));
  const double body = triangle * (1 + 2 * height);
  const double with_left_tail = body + height / left_rate;
  while (true) {
    const double u = uniform() * (with_left_tail + height / right_rate);
    double v = uniform();
    if (u <= triangle) return std::floor(middle - triangle * v + u);
    double x = 0;
    if (u <= body) {
      x = left + (u - triangle) / height;
      v = v * height + 1 - std::abs(mode - x + 0.5) / triangle;
      if (v > 1) continue;
    } else if (u <= with_left_tail) {
      x = left + std::log(v) / left_rate;
      v = v * (u - body) * left_rate;
    } else {
      x = right - std::log(v) / right_rate;
      v = v * (u - with_left_tail) * right_rate;
    }
    const double k = std::floor(x);
    if (k >= 0 && k <= trials && is_under_binomial(v, k, mode, trials, chance)) return k;
  }
}

double Sampler::binomial(double trials, double chance) {
  if (!is_legacy_ && (trials == 0 || chance == 0)) return 0;
  const double rarer = std::min(chance, 1 - chance);
  const double count =
      rarer * trials <= 30 ? binomial_by_inversion(trials, rarer) : binomial_by_rejection(trials, rarer);
  return chance <= 0.5 ? count : trials - count;
}

double Sampler::geometric(double chance) {
  if (chance < 1.0 / 3)
    return std::ceil(is_legacy_ ? std::log1p(-uniform()) / std::log(1 - chance) : -exponential() / std::log1p(-chance));
  const double u = uniform();
  double count = 1;
  for (double term = chance, total = chance; u > total && term > 0; ++count) {
    term *= 1 - chance;
    total += term;
  }
  return count;
}

}  // namespace msc::random
