// The C++ type of each dtype's elements, and the one definition of how they convert.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "middle/tensor/type.h"

namespace msc::ir {

struct Half {
  std::uint16_t bits;
};
struct BFloat {
  std::uint16_t bits;
};

// The bytes of a complex128, for loops that only move them.
struct TwoWords {
  std::uint64_t words[2];
};

// These round to nearest, ties to even, in one step.
Half to_half(double value);
BFloat to_bfloat(double value);
float to_float(Half value);
inline float to_float(BFloat value) { return std::bit_cast<float>(static_cast<std::uint32_t>(value.bits) << 16); }

// Truncates, as x86 and so MindSpore do: through int32 for a type that fits in one, else through int64, where NaN and
// whatever is out of range become the lowest value. The result then wraps to its own width.
template <class To, class From>
constexpr To truncate_float(From value) {
  using Through = std::conditional_t<std::numeric_limits<To>::digits <= 31, std::int32_t, std::int64_t>;
  constexpr Through kLowest = std::numeric_limits<Through>::min();
  constexpr From kLimit = -static_cast<From>(kLowest);
  if constexpr (std::is_same_v<To, std::uint64_t>) {
    if (value >= kLimit && value < 2 * kLimit) return static_cast<To>(value);
  }
  return static_cast<To>(value >= -kLimit && value < kLimit ? static_cast<Through>(value) : kLowest);
}

// Integers wrap, and a bool is whether the value is not zero.
template <class To, class From>
To convert(From value) {
  if constexpr (std::is_same_v<To, From>) {
    return value;
  } else if constexpr (std::is_class_v<From>) {
    return convert<To>(to_float(value));
  } else if constexpr (std::is_same_v<To, Half>) {
    return to_half(static_cast<double>(value));
  } else if constexpr (std::is_same_v<To, BFloat>) {
    return to_bfloat(static_cast<double>(value));
  } else if constexpr (std::is_floating_point_v<From> && std::is_integral_v<To> && !std::is_same_v<To, bool>) {
    return truncate_float<To>(value);
  } else {
    return static_cast<To>(value);
  }
}

[[noreturn]] void refuse_complex();

// Calls `visit` with a zero of the element type. Throws OpError for a complex dtype.
template <class Visit>
decltype(auto) visit_element(DType dtype, Visit visit) {
  switch (dtype) {
    case DType::Bool: return visit(bool{});
    case DType::I8: return visit(std::int8_t{});
    case DType::I16: return visit(std::int16_t{});
    case DType::I32: return visit(std::int32_t{});
    case DType::I64: return visit(std::int64_t{});
    case DType::U8: return visit(std::uint8_t{});
    case DType::U16: return visit(std::uint16_t{});
    case DType::U32: return visit(std::uint32_t{});
    case DType::U64: return visit(std::uint64_t{});
    case DType::F16: return visit(Half{});
    case DType::BF16: return visit(BFloat{});
    case DType::F32: return visit(float{});
    case DType::F64: return visit(double{});
    default: refuse_complex();
  }
}

// A complex number converts as its real part does, but to a bool or to another complex number.
void convert_elements(DType to, void* target, DType from, const void* source, std::size_t count);

// Repeats the element at `source`.
void fill_elements(DType dtype, void* target, const void* source, std::size_t count);

}  // namespace msc::ir
