// The table of distributions. Each consumes bits and rounds exactly as NumPy's does, so that a seed gives the same
// numbers. Host code, the reference executor and compiled code all draw through these rows.
//
// A distribution that has a location or a scale is here in its standard form. The library shifts and scales it with
// ordinary arithmetic, which is where its derivatives come from. The library also checks the parameters.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "middle/tensor/random/stream.h"
#include "middle/tensor/type.h"

namespace msc::random {

// What to draw. Compiled code fills these in, so the layout is plain.
struct Request {
  static constexpr std::size_t kMostParameters = 3;

  struct Parameter {
    const void* data;
    std::int64_t count;  // Unless it is a table: 1, or one for each value.
  };

  void* values;
  std::int64_t count;
  std::int64_t row_length;  // The last extent of the values, or 1 if they have none.
  Parameter parameters[kMostParameters];

  template <class T>
  std::span<T> output() const {
    return {static_cast<T*>(values), static_cast<std::size_t>(count)};
  }
  template <class T>
  T parameter(std::size_t which, std::int64_t position) const {
    return static_cast<const T*>(parameters[which].data)[parameters[which].count == 1 ? 0 : position];
  }
  template <class T>
  std::span<const T> table() const {
    return {static_cast<const T*>(parameters[0].data), static_cast<std::size_t>(parameters[0].count)};
  }
};

struct Distribution {
  std::string_view name;
  ir::DType dtype;  // Of the values.
  void (*fill)(Stream, const Request&);
  std::size_t parameter_count = 0;
  ir::DType parameter_dtype = ir::DType::F64;
  bool takes_table = false;  // Its first parameter is a vector of any length, which every value reads whole.
  // One value, with no Request, unless values depend on one another. It and its parameters are given by their bits.
  std::uint64_t (*sample)(Stream, std::uint64_t, std::uint64_t, std::uint64_t) = nullptr;
};

const Distribution* distribution_named(std::string_view name);

// All that says how to draw. Compiled code passes it as one number.
struct Method {
  const Distribution* distribution;
  Generator generator;
  bool is_legacy;

  void fill(std::uint64_t* state, const Request& request) const {
    distribution->fill({state, generator, is_legacy}, request);
  }
  std::int64_t number() const;
};

// For compiled code.

void fill_by_number(std::int64_t method, std::uint64_t* state, const Request& request);
std::uint64_t draw_one(std::int64_t method, std::uint64_t* state, std::uint64_t first, std::uint64_t second,
                       std::uint64_t third) noexcept;
// The commonest draws from what `default_rng` makes, with no dispatch. Each is named "default_" and its distribution.
double default_uniform(std::uint64_t* state) noexcept;
double default_normal(std::uint64_t* state) noexcept;
double default_exponential(std::uint64_t* state) noexcept;

}  // namespace msc::random
