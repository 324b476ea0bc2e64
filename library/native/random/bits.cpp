#include "library/native/random/bits.h"

#include <algorithm>
#include <bit>

namespace msc::numeric {

MersenneTwister::MersenneTwister(std::uint32_t seed) {
  for (std::uint32_t i = 0; i < kWords; ++i) {
    words_[i] = seed;
    seed = 1812433253U * (seed ^ (seed >> 30)) + i + 1;
  }
}

MersenneTwister::MersenneTwister(std::span<const std::uint32_t> key) : MersenneTwister(19650218U) {
  std::uint32_t i = 1;
  const auto stir = [&](std::uint32_t factor, std::uint32_t addend) {
    words_[i] = (words_[i] ^ ((words_[i - 1] ^ (words_[i - 1] >> 30)) * factor)) + addend;
    if (++i < kWords) return;
    words_[0] = words_[kWords - 1];
    i = 1;
  };
  for (std::size_t k = 0; k < std::max<std::size_t>(kWords, key.size()); ++k)
    stir(1664525U, key[k % key.size()] + static_cast<std::uint32_t>(k % key.size()));
  for (std::uint32_t k = 1; k < kWords; ++k) stir(1566083941U, -i);
  words_[0] = 0x80000000U;
}

void MersenneTwister::refill() {
  constexpr std::uint32_t kShift = 397;
  const auto twist = [](std::uint32_t word, std::uint32_t next) {
    return ((word & 0x80000000U) | (next & 0x7fffffffU)) >> 1 ^ (-(next & 1) & 0x9908b0dfU);
  };
  std::uint32_t i = 0;
  for (; i < kWords - kShift; ++i) words_[i] = words_[i + kShift] ^ twist(words_[i], words_[i + 1]);
  for (; i < kWords - 1; ++i) words_[i] = words_[i + kShift - kWords] ^ twist(words_[i], words_[i + 1]);
  words_[i] = words_[kShift - 1] ^ twist(words_[i], words_[0]);
  position_ = 0;
}

std::uint32_t MersenneTwister::next32() {
  if (position_ >= kWords) refill();
  std::uint32_t word = words_[position_++];
  word ^= word >> 11;
  word ^= (word << 7) & 0x9d2c5680U;
  word ^= (word << 15) & 0xefc60000U;
  return word ^ (word >> 18);
}

std::uint64_t MersenneTwister::next64() {
  const std::uint64_t high = next32();
  return high << 32 | next32();
}

double MersenneTwister::uniform() {
  const std::int64_t high = next32() >> 5;
  return static_cast<double>(high << 26 | next32() >> 6) * 0x1p-53;
}

std::vector<std::uint32_t> MersenneTwister::state() const {
  std::vector<std::uint32_t> words(words_.begin(), words_.end());
  words.push_back(position_);
  return words;
}

void MersenneTwister::set_state(std::span<const std::uint32_t> words) {
  std::ranges::copy(words.first(kWords), words_.begin());
  position_ = words[kWords];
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

}  // namespace msc::numeric
