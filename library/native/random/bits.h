// The generators of random bits behind NumPy's streams: MT19937 and PCG64.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace msc::numeric {

class Bits {
 public:
  virtual ~Bits() = default;

  virtual std::uint32_t next32() = 0;
  virtual std::uint64_t next64() = 0;
  virtual double uniform() = 0;  // In [0, 1).
  float uniform_float() { return static_cast<float>(next32() >> 8) * 0x1p-24F; }

  virtual std::vector<std::uint32_t> state() const = 0;
  virtual void set_state(std::span<const std::uint32_t> words) = 0;  // As many as state() gives.

  std::optional<double> spare_normal;  // The legacy method makes two at a time.
};

class MersenneTwister final : public Bits {
 public:
  explicit MersenneTwister(std::uint32_t seed);
  explicit MersenneTwister(std::span<const std::uint32_t> key);  // Not empty.

  std::uint32_t next32() override;
  std::uint64_t next64() override;
  double uniform() override;
  std::vector<std::uint32_t> state() const override;  // The words, then the position.
  void set_state(std::span<const std::uint32_t> words) override;

 private:
  static constexpr std::uint32_t kWords = 624;

  void refill();

  std::array<std::uint32_t, kWords> words_{};
  std::uint32_t position_ = kWords;
};

class Pcg64 final : public Bits {
 public:
  explicit Pcg64(std::span<const std::uint32_t, 8> seed);

  std::uint32_t next32() override;
  std::uint64_t next64() override;
  double uniform() override { return static_cast<double>(next64() >> 11) * 0x1p-53; }
  // The state and the increment, lowest word first; whether half of a draw is left over; and that half.
  std::vector<std::uint32_t> state() const override;
  void set_state(std::span<const std::uint32_t> words) override;

 private:
  using Wide = __uint128_t;

  Wide state_ = 0;
  Wide increment_ = 0;
  bool has_half_ = false;
  std::uint32_t half_ = 0;
};

}  // namespace msc::numeric
