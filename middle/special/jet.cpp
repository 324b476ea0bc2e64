#include "middle/special/jet.h"

namespace msc::special {

Jet::Layout::Layout(std::span<const std::int64_t> orders) {
  for (const std::int64_t order : orders) {
    variables.push_back(order > 0 ? size : 0);
    size *= order + 1;
    degree += static_cast<int>(order);
    factorials *= std::tgamma(static_cast<double>(order + 1));
  }
  const auto divides = [&](std::size_t factor, std::size_t product) {
    for (const std::size_t order : orders) {
      if (factor % (order + 1) > product % (order + 1)) return false;
      factor /= order + 1;
      product /= order + 1;
    }
    return true;
  };
  // The pair with a constant second factor comes last, as division needs.
  for (std::size_t product = 0; product < size; ++product) {
    for (std::size_t factor = 0; factor <= product; ++factor)
      if (divides(factor, product)) products.emplace_back(factor, product - factor);
  }
}

Jet::Jet(double value, const Layout& layout, std::size_t variable) {
  if (const std::size_t monomial = layout.variables[variable]) {
    layout_ = &layout;
    std::fill_n(coefficients_.begin(), size(), 0.0);
    coefficients_[monomial] = 1;
  }
  coefficients_[0] = value;
}

Jet& Jet::operator=(const Jet& other) {
  layout_ = other.layout_;
  for (std::size_t i = 0; i < size(); ++i) coefficients_[i] = other.coefficients_[i];
  return *this;
}

template <class Coefficient>
Jet Jet::generate(const Jet& a, const Jet& b, Coefficient coefficient) {
  Jet result;
  result.layout_ = a.layout_ ? a.layout_ : b.layout_;
  for (std::size_t i = 0; i < result.size(); ++i) result.coefficients_[i] = coefficient(i);
  return result;
}

Jet operator-(const Jet& x) {
  return Jet::generate(x, x, [&](std::size_t i) { return -x[i]; });
}

Jet operator+(const Jet& a, const Jet& b) {
  return Jet::generate(a, b, [&](std::size_t i) { return a[i] + b[i]; });
}

Jet operator-(const Jet& a, const Jet& b) {
  return Jet::generate(a, b, [&](std::size_t i) { return a[i] - b[i]; });
}

// A term that is absent stays so beside an infinite one.
Jet operator*(const Jet& a, const Jet& b) {
  const auto times = [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; };
  if (!a.layout_) return Jet::generate(a, b, [&](std::size_t i) { return times(a[0], b[i]); });
  if (!b.layout_) return b * a;
  auto pair = a.layout_->products.begin();
  return Jet::generate(a, b, [&](std::size_t /*i*/) {
    double sum = 0;
    do sum += times(a.coefficients_[pair->first], b.coefficients_[pair->second]);
    while (pair++->second != 0);
    return sum;
  });
}

Jet operator/(const Jet& a, const Jet& b) {
  if (!b.layout_) return Jet::generate(a, b, [&](std::size_t i) { return a[i] / b[0]; });
  Jet quotient = Jet::generate(a, b, [&](std::size_t i) { return a[i]; });
  auto& q = quotient.coefficients_;
  for (const auto& [i, j] : b.layout_->products) q[i + j] = j == 0 ? q[i] / b[0] : q[i + j] - q[i] * b[j];
  return quotient;
}

Jet compose(const Jet& x, double value, Coefficients coefficient) {
  const Jet step = with_value(x, 0);
  Jet sum;
  for (int order = x.degree(); order > 0; --order) sum = with_value(sum, coefficient(order)) * step;
  return with_value(sum, value);
}

bool is_negligible(const Jet& term, const Jet& sum) {
  for (std::size_t i = 0; i < term.size(); ++i)
    if (!is_negligible(term[i], sum[i])) return false;
  return true;
}

}  // namespace msc::special
