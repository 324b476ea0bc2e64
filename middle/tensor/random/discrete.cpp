// The discrete distributions.
#include <algorithm>
#include <cmath>

#include "middle/tensor/random/samplers.h"

namespace msc::random {
namespace {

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

double binomial_by_inversion(Stream& stream, double trials, double chance) {
  const double q = 1 - chance;
  const double bound = std::floor(std::min(trials, trials * chance + 10 * std::sqrt(trials * chance * q + 1)));
  while (true) {
    double left = stream.uniform();
    double probability = std::exp(trials * std::log(q));
    for (int k = 0; k <= bound; ++k) {
      if (left <= probability) return k;
      left -= probability;
      probability = (trials - k) * chance * probability / ((k + 1) * q);
    }
  }
}

// Kachitvichyanukul and Schmeiser's BTPE: a triangle, two parallelograms and two exponential tails cover the density.
double binomial_by_rejection(Stream& stream, double trials, double chance) {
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
    const double u = stream.uniform() * (with_left_tail + height / right_rate);
    double v = stream.uniform();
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

double binomial(Stream& stream, double trials, double chance) {
  if (!stream.is_legacy() && (trials == 0 || chance == 0)) return 0;
  const double rarer = std::min(chance, 1 - chance);
  const double count = rarer * trials <= 30 ? binomial_by_inversion(stream, trials, rarer)
                                            : binomial_by_rejection(stream, trials, rarer);
  return chance <= 0.5 ? count : trials - count;
}

double geometric(Stream& stream, double chance) {
  if (chance < 1.0 / 3)
    return std::ceil(stream.is_legacy() ? std::log1p(-stream.uniform()) / std::log(1 - chance)
                                        : -standard_exponential(stream) / std::log1p(-chance));
  const double u = stream.uniform();
  double count = 1;
  for (double term = chance, total = chance; u > total && term > 0; ++count) {
    term *= 1 - chance;
    total += term;
  }
  return count;
}

double negative_binomial(Stream& stream, double successes, double chance) {
  return poisson(stream, (1 - chance) / chance * standard_gamma(stream, successes));
}

// Kemp's method.
double logarithmic(Stream& stream, double chance) {
  const double level = stream.is_legacy() ? std::log(1 - chance) : std::log1p(-chance);
  while (true) {
    const double v = stream.uniform();
    if (v >= chance) return 1;
    const double exponent = level * stream.uniform();
    const double q = stream.is_legacy() ? 1 - std::exp(exponent) : -std::expm1(exponent);
    if (!(v <= q * q)) return v >= q ? 1 : 2;
    if (const double count = std::floor(1 + std::log(v) / std::log(q)); count >= 1 && v != 0) return count;
  }
}

// Devroye's rejection from a Pareto distribution.
double zipf(Stream& stream, double exponent) {
  const double excess = exponent - 1, peak = std::pow(2, excess);
  if (!std::isfinite(peak)) return 1;
  while (true) {
    const double k = std::floor(std::pow(1 - stream.uniform(), -1 / excess));
    const double v = stream.uniform();
    if (k > 0x1p63 || k < 1) continue;
    const double ratio = std::pow(1 + 1 / k, excess);
    if (v * k * (ratio - 1) / (peak - 1) <= ratio / peak) return k;
  }
}

// Takes the items one at a time, or if there are fewer to leave, those.
double hypergeometric_by_urn(Stream& stream, double good, double bad, double taken) {
  const bool takes_rest = taken > std::floor((good + bad) / 2);
  double total = good + bad, good_left = good, to_take = takes_rest ? total - taken : taken;
  for (; to_take > 0 && good_left > 0 && total > good_left; --to_take)
    if (static_cast<double>(masked_up_to(stream, static_cast<std::uint64_t>(--total))) < good_left) --good_left;
  if (total == good_left) good_left -= to_take;
  return takes_rest ? good_left : good - good_left;
}

double legacy_hypergeometric_by_urn(Stream& stream, double good, double bad, double taken) {
  const double rare = std::min(good, bad);
  double rare_left = rare;
  for (double to_take = taken; to_take > 0 && rare_left > 0; --to_take)
    rare_left -= std::floor(stream.uniform() + rare_left / (good + bad - taken + to_take));
  return good > bad ? taken - (rare - rare_left) : rare - rare_left;
}

// Stadlober's ratio of uniforms, for the rarer kind among the fewer of those taken and those left.
double hypergeometric_by_ratio(Stream& stream, double good, double bad, double taken) {
  const double total = good + bad, rare = std::min(good, bad), common = std::max(good, bad);
  const double few = std::min(taken, total - taken), share = rare / total;
  const double centre = few * share + 0.5;
  const double spread =
      std::sqrt((total - few) * (stream.is_legacy() ? taken : few) * share * (1 - share) / (total - 1) + 0.5);
  const double width = 1.7155277699214135 * spread + 0.8989161620588988;
  const double bound = std::min(std::min(few, rare) + 1, std::floor(centre + 16 * spread));
  const auto log_rarity = [&](double k) {
    return std::lgamma(k + 1) + std::lgamma(rare - k + 1) + std::lgamma(few - k + 1) +
           std::lgamma(common - few + k + 1);
  };
  const double at_mode = log_rarity(std::floor((few + 1) * (rare + 1) / (total + 2)));
  while (true) {
    const double u = stream.uniform();
    const double x = centre + width * (stream.uniform() - 0.5) / u;
    if (x < 0 || x >= bound) continue;
    const double level = at_mode - log_rarity(std::floor(x));
    if (u * (4 - u) - 3 > level && (u * (u - level) >= 1 || 2 * std::log(u) > level)) continue;
    const double count = good > bad ? few - std::floor(x) : std::floor(x);
    return few < taken ? good - count : count;
  }
}

double hypergeometric(Stream& stream, double good, double bad, double taken) {
  if (stream.is_legacy())
    return (taken > 10 ? hypergeometric_by_ratio : legacy_hypergeometric_by_urn)(stream, good, bad, taken);
  const bool is_large = taken >= 10 && taken <= good + bad - 10;
  return (is_large ? hypergeometric_by_ratio : hypergeometric_by_urn)(stream, good, bad, taken);
}

// Each row of the values shares out its trials. The parameters are the chances and the trials.
void multinomial(Stream stream, const Request& request) {
  const std::span counts = request.output<std::int64_t>();
  std::ranges::fill(counts, 0);
  for (std::int64_t first = 0; first < request.count; first += request.row_length) {
    const std::int64_t last = first + request.row_length - 1;
    auto trials = request.parameter<double>(1, first);
    double left = 1;
    for (std::int64_t i = first; i < last && trials > 0; ++i) {
      const auto chance = request.parameter<double>(0, i);
      if (chance == 0) continue;
      const double count = binomial(stream, trials, left > chance ? chance / left : 1);
      counts[i] = saturated(count);
      trials -= count;
      left -= chance;
    }
    counts[last] = saturated(trials);
  }
}

template <auto kDraw, class Stored = std::int64_t>
constexpr auto row = Elementwise<kDraw, Stored>::row;

constexpr Distribution kRows[] = {
    row<poisson>("poisson"),
    row<binomial>("binomial"),
    row<geometric>("geometric"),
    row<negative_binomial>("negative_binomial"),
    row<logarithmic>("logarithmic"),
    row<zipf>("zipf"),
    row<hypergeometric>("hypergeometric"),
    {"multinomial", ir::DType::I64, multinomial, 2},
};

}  // namespace

constinit const Distributions kDiscrete = kRows;

double poisson(Stream& stream, double mean) {
  if (!(mean > 0) || std::isinf(mean)) return mean;
  if (mean < 10) {
    const double limit = std::exp(-mean);
    double count = -1;
    for (double product = 1; product > limit; ++count) product *= stream.uniform();
    return std::max(count, 0.0);
  }
  // Hörmann's transformed rejection.
  const double b = 0.931 + 2.53 * std::sqrt(mean);
  const double a = -0.059 + 0.02483 * b;
  while (true) {
    const double u = stream.uniform() - 0.5;
    const double v = stream.uniform();
    const double room = 0.5 - std::abs(u);
    const double k = std::floor((2 * a / room + b) * u + mean + 0.43);
    if (room >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) return k;
    if (k < 0 || (room < 0.013 && v > room)) continue;
    if (std::log(v) + std::log(1.1239 + 1.1328 / (b - 3.4)) - std::log(a / (room * room) + b) <=
        -mean + k * std::log(mean) - std::lgamma(k + 1))
      return k;
  }
}

}  // namespace msc::random
