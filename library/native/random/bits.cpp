#include "library/native/random/bits.h"

#include <bit>

namespace msc::random {

std::uint64_t Mt19937::next64() {
  const std::uint64_t high = next32();
  return high << 32 | next32();
}

Pcg64::Pcg64(std::span<const std::uint32_t, 8> seed) {
  const auto wide = [&](std::size_t i) {
    return Wide{seed[i + 1]} << 96 | Wide{seed[i]} << 64 | Wide{seed[i + 3]} << 32 | seed[i + 2];
  };
  increment_ = wide(4) << 1 | 1;
  state_ = increment_ + wide(0);
  next64();
}

std::uint64_t Pcg64::next64() {
  constexpr Wide kMultiplier = Wide{2549297995355413924U} << 64 | 4865540595714422341U;
  state_ = state_ * kMultiplier + increment_;
  return std::rotr(static_cast<std::uint64_t>(state_ >> 64 ^ state_), static_cast<int>(state_ >> 122));
}

std::uint32_t Pcg64::next32() {
  has_half_ = !has_half_;
  if (!has_half_) return half_;
  const std::uint64_t both = next64();
  half_ = both >> 32;
  return static_cast<std::uint32_t>(both);
}

std::vector<std::uint32_t> Pcg64::state() const {
  std::vector<std::uint32_t> words;
  for (const Wide wide : {state_, increment_})
    for (int shift = 0; shift < 128; shift += 32) words.push_back(static_cast<std::uint32_t>(wide >> shift));
  words.push_back(has_half_ ? 1 : 0);
  words.push_back(half_);
  return words;
}

void Pcg64::set_state(std::span<const std::uint32_t> words) {
  for (std::size_t i = 4; i-- > 0;) {
    state_ = state_ << 32 | words[i];
    increment_ = increment_ << 32 | words[4 + i];
  }
  has_half_ = words[8] != 0;
  half_ = words[9];
}

}  // namespace msc::random
