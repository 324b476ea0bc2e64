// What the files of distributions share.
#pragma once

#include <array>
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

// Makes the row of a function that draws one value, given that value's parameters.
template <auto kDraw, class Stored>
struct Elementwise;

template <class Value, class... Parameters, Value (*kDraw)(Stream&, Parameters...), class Stored>
struct Elementwise<kDraw, Stored> {
  static constexpr Distribution row(std::string_view name) {
    const bool takes_integers = (std::is_integral_v<Parameters> || ...);
    return {.name = name,
            .dtype = std::is_same_v<Stored, double>  ? ir::DType::F64
                     : std::is_same_v<Stored, float> ? ir::DType::F32
                     : std::is_signed_v<Stored>      ? ir::DType::I64
                                                     : ir::DType::U64,
            .fill = fill,
            .parameter_count = sizeof...(Parameters),
            .parameter_dtype = takes_integers ? ir::DType::U64 : ir::DType::F64,
            .sample = sample};
  }

 private:
  static Stored draw(Stream& stream, auto bits_of_parameter) {
    const Value value = [&]<std::size_t... kWhich>(std::index_sequence<kWhich...>) {
      return kDraw(stream, std::bit_cast<Parameters>(bits_of_parameter(kWhich, Parameters{}))...);
    }(std::index_sequence_for<Parameters...>());
    if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<Value>) return saturated(value);
    return static_cast<Stored>(value);
  }

  [[gnu::flatten]] static void fill(Stream stream, const Request& request) {
    std::int64_t position = 0;
    for (Stored& value : request.output<Stored>()) {
      value = draw(stream, [&]<class T>(std::size_t which, T) { return request.parameter<T>(which, position); });
      ++position;
    }
  }

  [[gnu::flatten]] static std::uint64_t sample(Stream stream, std::uint64_t a, std::uint64_t b, std::uint64_t c) {
    const Stored value = draw(stream, [&](std::size_t which, auto) { return std::array{a, b, c}[which]; });
    return std::bit_cast<std::conditional_t<sizeof value == 4, std::uint32_t, std::uint64_t>>(value);
  }
};

}  // namespace msc::random
