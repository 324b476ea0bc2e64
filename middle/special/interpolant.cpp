#include "middle/special/interpolant.h"

#include <numbers>

namespace msc::special {

// Newton's form through Chebyshev's nodes, multiplied out.
Interpolant::Interpolant(double low, double high, FunctionRef<double(double)> function) : first_(piece_of(low)) {
  std::array<std::int64_t, kTerms> offsets{};
  std::array<long double, kTerms> nodes{};
  for (std::size_t i = 0; i < kTerms; ++i) {
    const double angle = std::numbers::pi * (static_cast<double>(i) + 0.5) / kTerms;
    offsets[i] = std::llround((1 + std::cos(angle)) / 2 * kWidth);
    nodes[i] = 2.0L * offsets[i] / kWidth - 1;
  }
  for (std::uint64_t piece = first_; piece < piece_of(high); ++piece) {
    std::array<long double, kTerms> c{};
    for (std::size_t i = 0; i < kTerms; ++i) c[i] = function(std::bit_cast<double>(piece * kWidth + offsets[i]));
    for (std::size_t order = 1; order < kTerms; ++order)
      for (std::size_t i = kTerms - 1; i >= order; --i) c[i] = (c[i] - c[i - 1]) / (nodes[i] - nodes[i - order]);
    for (std::size_t node = kTerms - 1; node-- > 0;)
      for (std::size_t i = node; i + 1 < kTerms; ++i) c[i] -= nodes[node] * c[i + 1];
    std::ranges::copy(c, pieces_.emplace_back().begin());
  }
}

}  // namespace msc::special
