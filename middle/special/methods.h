// Series, continued fractions, quadrature and inversion, for every number type of jet.h.
#pragma once

#include "middle/special/elementary.h"

namespace msc::special {

// No series here needs nearly so many terms, but a coefficient whose sum is exactly 0 may take them to underflow.
constexpr int kMostTerms = 20'000;

// B_2, B_4, and so on.
constexpr double kBernoulli[] = {1.0 / 6,  -1.0 / 30,     1.0 / 42, -1.0 / 30,
                                 5.0 / 66, -691.0 / 2730, 7.0 / 6,  -3617.0 / 510};

// `first + term(1) + term(2) + ...`, for terms that are asked for in order.
template <class T, class Term>
T series(T first, Term term) {
  for (double k = 1; k < kMostTerms; ++k) {
    const T next = term(k);
    first = first + next;
    if (is_negligible(next, first)) break;
  }
  return first;
}

// `1 + ratio(1) + ratio(1) ratio(2) + ...`
template <class T, class Ratio>
T ratio_series(Ratio ratio) {
  T term = 1;
  return series(term, [&](double k) { return term = term * ratio(k); });
}

// `1 / (first + a1 / (b1 + a2 / (b2 + ...)))`, where `level(k)` gives the pair. Steed's method makes it a series.
template <class T, class Level>
T continued_fraction(const T& first, Level level) {
  T ratio = 1 / first, term = ratio;
  return series(term, [&](double k) {
    const auto [a, b] = level(k);
    const T part = a * ratio;
    ratio = 1 / (b + part);
    return term = -(term * part) * ratio;
  });
}

struct Node {
  double position;
  double weight;
};

// Gauss and Legendre's rule on (0, 1). It has enough nodes for a smooth function that falls by exp(-kDecay).
std::span<const Node> gauss_legendre();
constexpr double kDecay = 48;

template <class T, class Integrand>
T integral(const T& length, Integrand integrand) {
  T sum = 0;
  for (const Node& node : gauss_legendre()) sum = sum + node.weight * integrand(node.position * length);
  return sum * length;
}

// Gives derivatives to a root of `residual`, whose slope there is known. Each step makes one more order right.
template <class T, class Residual>
T implicit(double root, double slope, int degree, Residual residual) {
  T x = root;
  for (int order = 0; order < degree; ++order) x = with_value(x - residual(x) / slope, root);
  return x;
}

template <class... T>
int highest_degree(const T&... x) {
  return std::max({degree_of(x)...});
}

}  // namespace msc::special
