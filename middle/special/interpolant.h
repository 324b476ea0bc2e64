// Fast stand-ins for the functions of one variable that programs call most. Each is fitted to the general method when
// it is first used, so that no table of coefficients is stored, and is within a few units in the last place of it.
#pragma once

#include <bit>

#include "middle/special/jet.h"

namespace msc::special {

// A polynomial on each eighth of each binade. The function may have a singularity at 0, but none nearer.
class Interpolant {
 public:
  // The ends are powers of two.
  Interpolant(double low, double high, FunctionRef<double(double)> function);

  bool covers(double x) const { return piece_of(x) - first_ < pieces_.size(); }

  double operator()(double x) const {
    const auto& c = pieces_[piece_of(x) - first_];
    const double t = static_cast<double>(std::bit_cast<std::int64_t>(x) & (kWidth - 1)) * (2.0 / kWidth) - 1;
    double even = 0, odd = 0;
    for (std::size_t k = kTerms - 1; k > 1; k -= 2) {
      even = (even + c[k - 1]) * (t * t);
      odd = (odd + c[k]) * (t * t);
    }
    return c[0] + (even + (odd + c[1]) * t);
  }

 private:
  static constexpr std::size_t kTerms = 12;
  static constexpr std::int64_t kWidth = std::int64_t{1} << 49;  // Of a piece, in doubles.

  static std::uint64_t piece_of(double x) { return std::bit_cast<std::uint64_t>(x) / kWidth; }

  std::uint64_t first_;
  std::vector<std::array<double, kTerms>> pieces_;  // By the powers of a variable from -1 to 1.
};

// `kFormula(x)`. Between those powers of two, its value and its first derivative each come from an Interpolant.
template <int kLow, int kHigh, auto kFormula, class T>
T interpolated(const T& x) {
  constexpr double kFrom = 1.0 / (1 << -kLow), kTo = 1 << kHigh;
  if constexpr (std::same_as<T, double>) {
    static const Interpolant values(kFrom, kTo, kFormula);
    if (values.covers(x)) return values(x);
  } else if constexpr (std::same_as<T, Dual>) {
    static const Interpolant slopes(kFrom, kTo, [](double at) { return kFormula(Dual(at, 1)).slope; });
    if (slopes.covers(x.value)) return {interpolated<kLow, kHigh, kFormula>(x.value), x.slope * slopes(x.value)};
  }
  return kFormula(x);
}

}  // namespace msc::special
