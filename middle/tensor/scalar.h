// What the elementwise primitives compute, where C++ has no operator or function for it or leaves it undefined.
#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

namespace msc::ir::scalar {

// The operand in a type whose arithmetic wraps.
template <class T>
constexpr auto wrapping(T x) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>>(x);
  } else {
    return x;
  }
}

template <class T>
constexpr bool is_negative(T x) {
  return x < T{};
}

template <class T>
constexpr T add(T a, T b) {
  return static_cast<T>(wrapping(a) + wrapping(b));
}

template <class T>
constexpr T sub(T a, T b) {
  return static_cast<T>(wrapping(a) - wrapping(b));
}

template <class T>
constexpr T mul(T a, T b) {
  if constexpr (std::is_same_v<T, bool>) {
    return a && b;
  } else {
    return static_cast<T>(wrapping(a) * wrapping(b));
  }
}

template <class T>
constexpr T neg(T x) {
  return static_cast<T>(-wrapping(x));
}

template <class T>
constexpr bool is_nan(T x) {
  if constexpr (std::is_floating_point_v<T>) return std::isnan(x);
  return false;
}

// NaN wins. Of two zeros, the second does.
template <class T>
constexpr T min(T a, T b) {
  return a < b || is_nan(a) ? a : b;
}

template <class T>
constexpr T max(T a, T b) {
  return a > b || is_nan(a) ? a : b;
}

// Python's: the result has the divisor's sign. An integer divisor is not zero.
template <class T>
T mod(T a, T b) {
  T rest;
  if constexpr (std::is_floating_point_v<T>) {
    rest = std::fmod(a, b);
    if (rest == 0) return std::copysign(T{}, b);
  } else {
    rest = std::is_signed_v<T> && b == static_cast<T>(-1) ? 0 : a % b;
  }
  return rest != 0 && is_negative(rest) != is_negative(b) ? rest + b : rest;
}

template <class T>
T floor_div(T a, T b) {
  if constexpr (std::is_floating_point_v<T>) {
    if (b == 0) return a / b;
    // Not floor(a / b), whose quotient may round up to an integer.
    const T rest = std::fmod(a, b);
    const T quotient = std::nearbyint((a - rest) / b) - (rest != 0 && (rest < 0) != (b < 0) ? 1 : 0);
    return quotient == 0 ? std::copysign(T{}, a / b) : quotient;
  } else {
    if (std::is_signed_v<T> && b == static_cast<T>(-1)) return neg(a);
    return a / b - (a % b != 0 && is_negative(a) != is_negative(b) ? 1 : 0);
  }
}

// A negative integer power truncates, so it is 0 but for the bases 1 and -1.
template <class T>
T pow(T base, T exponent) {
  if constexpr (std::is_floating_point_v<T>) {
    if (exponent == 2) return base * base;
    return exponent == -1 ? 1 / base : std::pow(base, exponent);
  } else {
    if (is_negative(exponent) && base != 1 && base != static_cast<T>(-1)) return 0;
    T power = 1;
    for (auto bits = wrapping(exponent); bits != 0; bits >>= 1) {
      if ((bits & 1) != 0) power = mul(power, base);
      base = mul(base, base);
    }
    return power;
  }
}

// A count outside the width shifts every bit out.
template <class T>
constexpr T shl(T x, T count) {
  return wrapping(count) < sizeof(T) * 8 ? static_cast<T>(wrapping(x) << count) : 0;
}

template <class T>
constexpr T shr(T x, T count) {
  if (wrapping(count) < sizeof(T) * 8) return x >> count;
  return is_negative(x) ? static_cast<T>(-1) : 0;
}

template <class T>
T sigmoid(T x) {
  const T small = std::exp(-std::abs(x));
  return (x < 0 ? small : 1) / (1 + small);
}

// SplitMix64's finalizer.
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31);
}

// The key is mixed first, so that the streams of neighbouring keys are not shifts of each other.
constexpr std::uint64_t random_bits(std::uint64_t key, std::uint64_t position) {
  return mix_bits(mix_bits(key) + (position + 1) * 0x9e3779b97f4a7c15U);
}

}  // namespace msc::ir::scalar
