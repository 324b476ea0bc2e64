#include "middle/tensor/random/stream.h"

#include <algorithm>
#include <array>
#include <utility>

namespace msc::random {
namespace {

using Words = std::uint64_t*;

constexpr std::uint32_t kTwisterWords = 624;
constexpr int kPhiloxKey = 4, kPhiloxOutput = 6, kPhiloxPosition = 10;

struct Description {
  std::string_view name;
  std::int64_t core_words;
};

constexpr std::array<Description, static_cast<std::size_t>(Generator::Count)> kGenerators{{
    {"PCG64", 4},
    {"MT19937", kTwisterWords + 1},
    {"PCG64DXSM", 4},
    {"Philox", kPhiloxPosition + 1},
    {"SFC64", 4},
}};

// Matsumoto and Nishimura's Mersenne Twister.

void refill_twister(Words core) {
  constexpr std::uint32_t kShift = 397;
  const auto twist = [](std::uint64_t word, std::uint64_t next) {
    return ((word & 0x80000000U) | (next & 0x7fffffffU)) >> 1 ^ (-(next & 1) & 0x9908b0dfU);
  };
  std::uint32_t i = 0;
  for (; i < kTwisterWords - kShift; ++i) core[i] = core[i + kShift] ^ twist(core[i], core[i + 1]);
  for (; i < kTwisterWords - 1; ++i) core[i] = core[i + kShift - kTwisterWords] ^ twist(core[i], core[i + 1]);
  core[i] = core[kShift - 1] ^ twist(core[i], core[0]);
  core[kTwisterWords] = 0;
}

inline std::uint32_t next_of_twister(Words core) {
  if (core[kTwisterWords] >= kTwisterWords) refill_twister(core);
  auto word = static_cast<std::uint32_t>(core[core[kTwisterWords]++]);
  word ^= word >> 11;
  word ^= (word << 7) & 0x9d2c5680U;
  word ^= (word << 15) & 0xefc60000U;
  return word ^ (word >> 18);
}

void mix_key_into_twister(Words core, std::span<const std::uint64_t> key) {
  std::uint32_t i = 1;
  const auto stir = [&](std::uint32_t factor, std::uint64_t addend) {
    core[i] = static_cast<std::uint32_t>((core[i] ^ ((core[i - 1] ^ (core[i - 1] >> 30)) * factor)) + addend);
    if (++i < kTwisterWords) return;
    core[0] = core[kTwisterWords - 1];
    i = 1;
  };
  for (std::size_t k = 0; k < std::max<std::size_t>(kTwisterWords, key.size()); ++k)
    stir(1664525U, key[k % key.size()] + k % key.size());
  for (std::uint32_t k = 1; k < kTwisterWords; ++k) stir(1566083941U, -i);
  core[0] = 0x80000000U;
}

// Salmon, Moraes, Dror and Shaw's Philox4x64, of 10 rounds.
std::uint64_t next_of_philox(Words core) {
  if (core[kPhiloxPosition] >= 4) {
    for (int i = 0; i < 4 && ++core[i] == 0;) ++i;
    std::array x{core[0], core[1], core[2], core[3]};
    for (std::uint64_t round = 0; round < 10; ++round) {
      const __uint128_t first = __uint128_t{x[0]} * 0xd2e7470ee14c6c93U;
      const __uint128_t second = __uint128_t{x[2]} * 0xca5a826395121157U;
      x = {static_cast<std::uint64_t>(second >> 64) ^ x[1] ^ (core[kPhiloxKey] + round * 0x9e3779b97f4a7c15U),
           static_cast<std::uint64_t>(second),
           static_cast<std::uint64_t>(first >> 64) ^ x[3] ^ (core[kPhiloxKey + 1] + round * 0xbb67ae8584caa73bU),
           static_cast<std::uint64_t>(first)};
    }
    std::ranges::copy(x, core + kPhiloxOutput);
    core[kPhiloxPosition] = 0;
  }
  return core[kPhiloxOutput + core[kPhiloxPosition]++];
}

// Doty-Humphrey's small fast chaotic generator.
std::uint64_t next_of_sfc64(Words core) {
  const std::uint64_t sum = core[0] + core[1] + core[3]++;
  core[0] = core[1] ^ core[1] >> 11;
  core[1] = core[2] * 9;
  core[2] = std::rotl(core[2], 24) + sum;
  return sum;
}

}  // namespace

std::optional<Generator> generator_named(std::string_view name) {
  const auto* found = std::ranges::find(kGenerators, name, &Description::name);
  return found == kGenerators.end() ? std::nullopt : std::optional(static_cast<Generator>(found - kGenerators.begin()));
}

std::int64_t state_length(Generator generator) {
  return Stream::kCore + kGenerators[static_cast<std::size_t>(generator)].core_words;
}

std::uint64_t Stream::next_of_dxsm() {
  constexpr std::uint64_t kMultiplier = 0xda942042e4dd58b5U;
  const std::uint64_t low = words_[kCore], high = words_[kCore + 1];
  set_wide(kCore, wide_at(kCore) * kMultiplier + wide_at(kCore + 2));
  const std::uint64_t mixed = (high ^ high >> 32) * kMultiplier;
  return (mixed ^ mixed >> 48) * (low | 1);
}

std::uint64_t Stream::next_of_other() {
  switch (generator_) {
    case Generator::Pcg64Dxsm: return next_of_dxsm();
    case Generator::Philox: return next_of_philox(words_ + kCore);
    case Generator::Sfc64: return next_of_sfc64(words_ + kCore);
    default: break;
  }
  const std::uint64_t high = next_of_twister(words_ + kCore);
  return high << 32 | next_of_twister(words_ + kCore);
}

std::uint32_t Stream::next32() {
  if (generator_ == Generator::Mt19937) return next_of_twister(words_ + kCore);
  if (std::exchange(words_[kHasHalf], 0) != 0) return static_cast<std::uint32_t>(words_[kHalf]);
  const std::uint64_t both = next64();
  words_[kHasHalf] = 1;
  words_[kHalf] = both >> 32;
  return static_cast<std::uint32_t>(both);
}

double Stream::uniform_of_twister() {
  const std::int64_t high = next_of_twister(words_ + kCore) >> 5;
  return static_cast<double>(high << 26 | next_of_twister(words_ + kCore) >> 6) * 0x1p-53;
}

std::optional<double> Stream::take_spare() {
  if (std::exchange(words_[kHasSpare], 0) == 0) return std::nullopt;
  return std::bit_cast<double>(std::exchange(words_[kSpare], 0));
}

void Stream::keep_spare(double normal) {
  words_[kHasSpare] = 1;
  words_[kSpare] = std::bit_cast<std::uint64_t>(normal);
}

void Stream::seed_twister(std::uint32_t number) {
  if (generator_ != Generator::Mt19937) return;
  std::fill_n(words_, kCore, 0);
  for (std::uint32_t i = 0; i < kTwisterWords; ++i) {
    words_[kCore + i] = number;
    number = 1812433253U * (number ^ (number >> 30)) + i + 1;
  }
  words_[kCore + kTwisterWords] = kTwisterWords;
}

void Stream::seed(std::span<const std::uint64_t> key) {
  std::fill_n(words_, state_length(generator_), 0);
  const Words core = words_ + kCore;
  const auto pair = [&](std::size_t i) { return 2 * i + 1 < key.size() ? key[2 * i + 1] << 32 | key[2 * i] : 0; };
  if (generator_ == Generator::Mt19937) {
    seed_twister(19650218U);
    if (!key.empty()) mix_key_into_twister(core, key);
  } else if (generator_ == Generator::Philox) {
    std::ranges::copy(std::array{pair(0), pair(1)}, core + kPhiloxKey);
    for (std::size_t i = 0; i < 4; ++i) core[i] = pair(2 + i);
    core[kPhiloxPosition] = 4;
  } else if (generator_ == Generator::Sfc64) {
    std::ranges::copy(std::array{pair(0), pair(1), pair(2), std::uint64_t{1}}, core);
    for (int i = 0; i < 12; ++i) next_of_sfc64(core);
  } else {
    set_wide(kCore + 2, (Wide{pair(2)} << 64 | pair(3)) << 1 | 1);
    set_wide(kCore, wide_at(kCore + 2) + (Wide{pair(0)} << 64 | pair(1)));
    next_of_pcg64();
  }
}

}  // namespace msc::random
