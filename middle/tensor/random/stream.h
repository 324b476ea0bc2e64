// NumPy's generators of random bits. Each keeps all of its state in a vector of uint64 words, so that the state is an
// ordinary tensor, which compiled code can carry.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace msc::random {

// Stored IR holds these numbers.
enum class Generator : std::uint8_t { Pcg64, Mt19937, Pcg64Dxsm, Philox, Sfc64, Count };

std::optional<Generator> generator_named(std::string_view name);  // As NumPy's class is named: "PCG64".
std::int64_t state_length(Generator generator);

// A view of a state. The words are, after those that `Word` names:
//   PCG64, PCG64DXSM   the state and the increment, each with its low word first
//   MT19937            624 words of 32 bits, then the position among them
//   Philox             4 of the counter, 2 of the key, 4 of output, then the position among those
//   SFC64              3 of the state, then the counter
class Stream {
 public:
  enum Word : std::uint8_t {
    kHasHalf,   // Whether half of a 64-bit draw is left over,
    kHalf,      // and that half.
    kHasSpare,  // The same for the second of the normal numbers that the legacy method makes at a time.
    kSpare,
    kCore,
  };

  Stream(std::uint64_t* words, Generator generator, bool is_legacy)
      : words_(words), generator_(generator), is_legacy_(is_legacy) {}

  // Whether it serves RandomState, some of whose methods differ from Generator's.
  bool is_legacy() const { return is_legacy_; }

  std::uint64_t next64() { return generator_ == Generator::Pcg64 ? next_of_pcg64() : next_of_other(); }
  std::uint32_t next32();
  double uniform() {  // In [0, 1).
    if (generator_ == Generator::Mt19937) return uniform_of_twister();
    return static_cast<double>(static_cast<std::int64_t>(next64() >> 11)) * 0x1p-53;
  }
  float uniform_float() { return static_cast<float>(next32() >> 8) * 0x1p-24F; }

  std::optional<double> take_spare();
  void keep_spare(double normal);

  // Starts again, from the words that a SeedSequence gives. For MT19937 they are the key of RandomState or `random`.
  void seed(std::span<const std::uint64_t> key);
  void seed_twister(std::uint32_t number);

 private:
  using Wide = __uint128_t;
  static constexpr Wide kPcgMultiplier = Wide{2549297995355413924U} << 64 | 4865540595714422341U;

  Wide wide_at(int word) const { return Wide{words_[word + 1]} << 64 | words_[word]; }
  void set_wide(int word, Wide value) {
    words_[word] = static_cast<std::uint64_t>(value);
    words_[word + 1] = static_cast<std::uint64_t>(value >> 64);
  }

  std::uint64_t next_of_pcg64() {
    const Wide state = wide_at(kCore) * kPcgMultiplier + wide_at(kCore + 2);
    set_wide(kCore, state);
    return std::rotr(static_cast<std::uint64_t>(state >> 64 ^ state), static_cast<int>(state >> 122));
  }
  std::uint64_t next_of_dxsm();
  std::uint64_t next_of_other();
  double uniform_of_twister();

  std::uint64_t* words_;
  Generator generator_;
  bool is_legacy_;
};

}  // namespace msc::random
