// What the files of distributions share.
#pragma once

#include <limits>
#include <type_traits>
#include <utility>

#include "middle/tensor/random/draw.h"

namespace msc::random {

using Distributions = std::span<const Distribution>;
extern const Distributions kContinuous;
extern const Distributions kDiscrete;
extern const Distributions kIntegers;

double standard_normal(Stream& stream);
double standard_exponential(Stream& stream);
double standard_gamma(Stream& stream, double shape);
double poisson(Stream& stream, double mean);
std::uint64_t masked_up_to(Stream& stream, std::uint64_t most);  // In 0..most, by rejection, as shuffles draw.

// Counts are computed as doubles.
inline std::int64_t saturated(double count) {
  return count >= 0 && count < 0x1p63 ? static_cast<std::int64_t>(count) : std::numeric_limits<std::int64_t>::max();
}

// The loop over a function that draws one value, given that value's parameters.
template <auto kSample>
struct Elementwise;

template <class Value, class... Parameters, Value (*kSample)(Stream&, Parameters...)>
struct Elementwise<kSample> {
  static constexpr std::size_t kParameterCount = sizeof...(Parameters);

  template <class Stored>
  [[gnu::flatten]] static void fill(Stream stream, const Request& request) {
    [&]<std::size_t... kWhich>(std::index_sequence<kWhich...>) {
      std::int64_t position = 0;
      for (Stored& value : request.output<Stored>()) {
        const Value drawn = kSample(stream, request.parameter<Parameters>(kWhich, position)...);
        if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<Value>) {
          value = saturated(drawn);
        } else {
          value = static_cast<Stored>(drawn);
        }
        ++position;
      }
    }(std::index_sequence_for<Parameters...>());
  }
};

}  // namespace msc::random
