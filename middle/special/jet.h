// Numbers that carry their derivatives. Each special function is one template over its number type, and runs on a
// double for its value, on a Dual for a first derivative, and on a Jet for any other. Its series and continued
// fractions go on until every coefficient has converged, so a derivative is as accurate as the value.
//
// Comparisons read only the value. Each arm of a branch must therefore be an identity around the points that it serves.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <limits>
#include <vector>

#include "middle/special/special.h"
#include "support/function_ref.h"

namespace msc::special {

constexpr double kEpsilon = 0x1p-53;

// The Taylor coefficients of a function at a point, by their order, from 1 on.
using Coefficients = FunctionRef<double(int)>;

class Dual {
 public:
  Dual(double value = 0, double slope = 0) : value(value), slope(slope) {}

  friend Dual operator-(Dual x) { return {-x.value, -x.slope}; }
  friend Dual operator+(Dual a, Dual b) { return {a.value + b.value, a.slope + b.slope}; }
  friend Dual operator-(Dual a, Dual b) { return {a.value - b.value, a.slope - b.slope}; }
  friend Dual operator*(Dual a, Dual b) { return {a.value * b.value, a.slope * b.value + a.value * b.slope}; }
  friend Dual operator*(Dual a, double b) { return {a.value * b, a.slope * b}; }
  friend Dual operator*(double a, Dual b) { return b * a; }
  friend Dual operator/(Dual a, double b) { return {a.value / b, a.slope / b}; }
  friend Dual operator/(Dual a, Dual b) {
    const double quotient = a.value / b.value;
    return {quotient, (a.slope - quotient * b.slope) / b.value};
  }

  double value;
  double slope;
};

// A Taylor polynomial in several variables, cut off at an order in each.
class Jet {
 public:
  // Numbers the monomials, in the mixed radix of the orders.
  struct Layout {
    explicit Layout(std::span<const std::int64_t> orders);

    std::size_t size = 1;
    int degree = 0;
    double factorials = 1;                                      // Turn the last coefficient into a derivative.
    std::vector<std::size_t> variables;                         // The monomial of each. 0 for one of order 0.
    std::vector<std::pair<std::size_t, std::size_t>> products;  // The pairs whose product is kept, by that product.
  };

  Jet(double value = 0) { coefficients_[0] = value; }
  Jet(double value, const Layout& layout, std::size_t variable);
  Jet(const Jet& other) { *this = other; }
  Jet& operator=(const Jet& other);

  std::size_t size() const { return layout_ ? layout_->size : 1; }
  int degree() const { return layout_ ? layout_->degree : 0; }
  double operator[](std::size_t i) const { return i < size() ? coefficients_[i] : 0; }
  double& value() { return coefficients_[0]; }

  friend Jet operator-(const Jet& x);
  friend Jet operator+(const Jet& a, const Jet& b);
  friend Jet operator-(const Jet& a, const Jet& b);
  friend Jet operator*(const Jet& a, const Jet& b);
  friend Jet operator/(const Jet& a, const Jet& b);
  friend Jet compose(const Jet& x, double value, Coefficients coefficient);

 private:
  template <class Coefficient>
  static Jet generate(const Jet& a, const Jet& b, Coefficient coefficient);

  const Layout* layout_ = nullptr;  // Null for a constant.
  std::array<double, kMostCoefficients> coefficients_;
};

template <class T>
concept Expansion = std::same_as<T, Dual> || std::same_as<T, Jet>;

inline double value_of(double x) { return x; }
inline double value_of(Dual x) { return x.value; }
inline double value_of(const Jet& x) { return x[0]; }

// The highest total order that a number carries. It is 0 for one that does not vary.
inline int degree_of(double /*x*/) { return 0; }
inline int degree_of(Dual x) { return x.slope == 0 ? 0 : 1; }
inline int degree_of(const Jet& x) { return x.degree(); }

// The same derivatives, with another value.
inline double with_value(double /*x*/, double value) { return value; }
inline Dual with_value(Dual x, double value) { return {value, x.slope}; }
inline Jet with_value(Jet x, double value) {
  x.value() = value;
  return x;
}

// Whether a term changes no coefficient of a sum. A NaN ends a series too.
inline bool is_negligible(double term, double sum) { return !(std::abs(term) > kEpsilon * std::abs(sum)); }
inline bool is_negligible(Dual term, Dual sum) {
  return is_negligible(term.value, sum.value) && is_negligible(term.slope, sum.slope);
}
bool is_negligible(const Jet& term, const Jet& sum);

// f(x), for the f that has this value and these coefficients at the value of x.
template <class Coefficient>
double compose(double /*x*/, double value, Coefficient /*coefficient*/) {
  return value;
}
template <class Coefficient>
Dual compose(Dual x, double value, Coefficient coefficient) {
  return {value, x.slope == 0 ? 0 : x.slope * coefficient(1)};
}

template <Expansion T, class U>
std::partial_ordering operator<=>(const T& a, const U& b) {
  return value_of(a) <=> value_of(b);
}
template <Expansion T>
bool operator==(const T& a, double b) {
  return value_of(a) == b;
}

}  // namespace msc::special
