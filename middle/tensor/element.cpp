#include "middle/tensor/element.h"

#include <algorithm>
#include <cmath>

#include "middle/tensor/error.h"
#include "middle/tensor/strided.h"

namespace msc::ir {
namespace {

// The 16-bit float nearest to `value`, in the format with that many fraction bits.
template <int kFractionBits>
std::uint16_t round_to_16_bits(double value) {
  constexpr int kLeastExponent = 2 - (1 << (14 - kFractionBits));
  constexpr std::uint64_t kInfinity = 0x7fffU >> kFractionBits << kFractionBits;
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const std::uint64_t sign = (bits >> 63) << 15;
  if (std::isnan(value)) return sign | kInfinity | (1U << (kFractionBits - 1));

  const int exponent = static_cast<int>((bits >> 52) & 0x7ff) - 1023;
  const int dropped = 52 - kFractionBits + std::max(kLeastExponent - exponent, 0);
  if (dropped > 53) return sign;
  constexpr std::uint64_t kOne = 1;
  const std::uint64_t significand = (bits & ((kOne << 52) - 1)) | (kOne << 52);
  const std::uint64_t rounded = (significand + (kOne << (dropped - 1)) - 1 + ((significand >> dropped) & 1)) >> dropped;
  // The leading one, and a carry out of the fraction, both add to the exponent field.
  const std::uint64_t field = std::max(exponent - kLeastExponent, 0);
  return sign | std::min((field << kFractionBits) + rounded, kInfinity);
}

// Every value converts exactly to one of three hubs, so few pairs of types need a loop of their own.
DType hub_of(DType dtype) {
  if (is_float(dtype)) return DType::F64;
  return dtype == DType::U64 ? DType::U64 : DType::I64;
}

template <class To, class From>
void convert_loop(void* target, const void* source, std::size_t count) {
  auto* __restrict to = static_cast<To*>(target);
  const auto* __restrict from = static_cast<const From*>(source);
  for (std::size_t i = 0; i < count; ++i) to[i] = convert<To>(from[i]);
}

template <class From>
void convert_from(DType to, void* target, const void* source, std::size_t count) {
  visit_element(to, [&]<class To>(To) { convert_loop<To, From>(target, source, count); });
}

void convert_complex(DType to, std::byte* target, DType from, const std::byte* source, std::size_t count) {
  if (is_complex(to) && is_complex(from))
    return convert_elements(part_dtype(to), target, part_dtype(from), source, 2 * count);
  std::fill_n(target, count * size_of(to), std::byte{});
  for (std::size_t i = 0; i < count; ++i, target += size_of(to), source += size_of(from)) {
    convert_elements(part_dtype(to), target, part_dtype(from), source, 1);
    if (to == DType::Bool && *target == std::byte{})
      convert_elements(to, target, part_dtype(from), source + size_of(from) / 2, 1);
  }
}

}  // namespace

Half to_half(double value) { return {round_to_16_bits<10>(value)}; }

BFloat to_bfloat(double value) { return {round_to_16_bits<7>(value)}; }

float to_float(Half value) {
  const std::uint32_t shifted = (value.bits & 0x7fffU) << 13;
  const bool finite = (value.bits & 0x7c00U) != 0x7c00U;
  // Scaling rebiases the exponent, and normalizes a subnormal.
  const float magnitude =
      finite ? std::bit_cast<float>(shifted) * 0x1p112F : std::bit_cast<float>(shifted | 0x7f800000U);
  return (value.bits & 0x8000U) != 0 ? -magnitude : magnitude;
}

void refuse_complex() { throw OpError{"TypeError", "this operation is not defined for complex numbers"}; }

void convert_elements(DType to, void* target, DType from, const void* source, std::size_t count) {
  if (is_complex(from) || is_complex(to))
    return convert_complex(to, static_cast<std::byte*>(target), from, static_cast<const std::byte*>(source), count);
  switch (from) {
    case DType::I64: return convert_from<std::int64_t>(to, target, source, count);
    case DType::U64: return convert_from<std::uint64_t>(to, target, source, count);
    case DType::F32: return convert_from<float>(to, target, source, count);
    case DType::F64: return convert_from<double>(to, target, source, count);
    default: break;
  }
  constexpr std::size_t kChunk = 256;
  alignas(64) std::byte hub[kChunk * 8];
  for (std::size_t done = 0; done < count; done += kChunk) {
    const std::size_t length = std::min(kChunk, count - done);
    visit_element(from, [&]<class From>(From) {
      using Hub = std::conditional_t<std::is_integral_v<From>, std::int64_t, double>;
      convert_loop<Hub, From>(hub, static_cast<const From*>(source) + done, length);
    });
    convert_elements(to, static_cast<std::byte*>(target) + done * size_of(to), hub_of(from), hub, length);
  }
}

void fill_elements(DType dtype, void* target, const void* source, std::size_t count) {
  copy_loop(dtype)(target, 1, source, 0, static_cast<std::int64_t>(count));
}

}  // namespace msc::ir
