// Draws from distributions. Each method consumes bits and rounds exactly as NumPy's does, so that a seed gives the same
// numbers. RandomState's methods, the legacy ones, differ from Generator's.
#pragma once

#include "library/native/random/bits.h"

namespace msc::random {

class Sampler {
 public:
  Sampler(Bits& bits, bool is_legacy) : bits_(bits), is_legacy_(is_legacy) {}

  double uniform() { return bits_.uniform(); }
  double uniform_float() { return bits_.uniform_float(); }
  double normal();
  float normal_float();
  double exponential();
  double gamma(double shape);
  double beta(double a, double b);
  double student(double freedom);
  double poisson(double mean);
  double binomial(double trials, double chance);
  double geometric(double chance);

  // An integer in 0..most, from `width` bits at a time: 1, 8, 16, or 32 and more.
  std::uint64_t up_to(std::uint64_t most, int width = 64);
  // The same, always by rejecting masked draws, as shuffles do.
  std::uint64_t masked_up_to(std::uint64_t most, int width = 64);

 private:
  double polar_normal();
  double binomial_by_inversion(double trials, double chance);
  double binomial_by_rejection(double trials, double chance);
  std::uint64_t next(int width);

  Bits& bits_;
  bool is_legacy_;
  std::uint32_t buffer_ = 0;  // What narrow draws have left of a word.
  int buffered_ = 0;
};

}  // namespace msc::random
