// MT19937, the generator under both `random` and NumPy's RandomState. std::mt19937 gives the same words, but cannot be
// seeded from a key as those two are, and shows its state only as text.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace msc::builtins {

class MersenneTwister {
 public:
  static constexpr std::uint32_t kWords = 624;

  explicit MersenneTwister(std::uint32_t seed);
  explicit MersenneTwister(std::span<const std::uint32_t> key);  // Not empty.

  std::uint32_t next();
  double uniform();  // In [0, 1).

  std::vector<std::uint32_t> state() const;  // The words, and then the position among them.
  void set_state(std::span<const std::uint32_t> words);

 private:
  void refill();

  std::array<std::uint32_t, kWords> words_{};
  std::uint32_t position_ = kWords;
};

}  // namespace msc::builtins
