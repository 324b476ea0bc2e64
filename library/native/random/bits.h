// The generators of random bits behind NumPy's streams: MT19937 and PCG64.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "frontend/builtins/twister.h"

namespace msc::random {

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

class Mt19937 final : public Bits {
 public:
  explicit Mt19937(const builtins::MersenneTwister& twister) : twister_(twister) {}

  std::uint32_t next32() override { return twister_.next(); }
  std::uint64_t next64() override;
  double uniform() override { return twister_.uniform(); }
  std::vector<std::uint32_t> state() const override { return twister_.state(); }
  void set_state(std::span<const std::uint32_t> words) override { twister_.set_state(words); }

 private:
  builtins::MersenneTwister twister_;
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

}  // namespace msc::random
