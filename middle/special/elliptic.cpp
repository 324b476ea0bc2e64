// Elliptic integrals, by the arithmetic-geometric mean and by Carlson's duplication, and Jacobi's amplitude.
#include "middle/special/methods.h"
#include "middle/special/table.h"

namespace msc::special {
namespace {

// The arithmetic-geometric mean of 1 and sqrt(1 - m). `visit` sees each arithmetic mean, and half the gap before it.
template <class T, class Visit>
T mean_of(const T& complement, Visit visit) {
  T a = 1, b = sqrt(complement);
  // Each step doubles the digits, and the orders too.
  for (int orders = degree_of(complement);;) {
    const T gap = (a - b) / 2, product = a * b;
    a = a - gap;
    visit(a, gap);
    if (!(abs(gap) > 1e-9 * a) && (orders /= 2) == 0) return a;
    b = sqrt(product);
  }
}

// K(1 - complement)
template <class T>
T complete_first(const T& complement) {
  if (complement <= 0 || is_infinite(complement)) return complement < 0 ? kNan : 1 / value_of(complement);
  return kPi / 2 / mean_of(complement, [](const T& /*mean*/, const T& /*gap*/) {});
}

template <class T>
T complete_second(const T& m) {
  if (m > 1) return kNan;
  if (m == 1) return with_value(-kInfinity * m, 1);
  if (is_infinite(m)) return kInfinity;
  T sum = 1 - m / 2;
  double weight = 0.5;
  const T mean = mean_of<T>(1 - m, [&](const T& /*mean*/, const T& gap) { sum = sum - (weight *= 2) * gap * gap; });
  return kPi / 2 * sum / mean;
}

// Moves three numbers together until a short series serves. `visit` sees what each step adds to them.
// The first comes with its root, which may have derivatives at 0.
template <class T, class Visit>
void duplicate(T root, T& x, T& y, T& z, Visit visit) {
  const auto are_apart = [&] { return std::max({x, y, z}) > 1.002 * std::min({x, y, z}); };
  for (int steps = highest_degree(x, y, z) > 1 ? -6 : 0; steps < 0 || are_apart(); ++steps) {
    const T b = sqrt(y), c = sqrt(z), shift = root * (b + c) + b * c;
    visit(shift);
    for (T* each : {&x, &y, &z}) *each = *each / 4 + shift / 4;
    root = sqrt(x);
  }
}

// R_F and R_D, of the square of `root`.
template <class T>
T carlson_first(const T& root, T y, T z) {
  T x = root * root;
  if (!(x >= 0) || y < 0 || z < 0) return kNan;
  if (x + y == 0 || y + z == 0 || z + x == 0) return kInfinity;
  if (is_infinite(x + y + z)) return 0;
  duplicate(root, x, y, z, [](const T& /*shift*/) {});
  const T mean = (x + y + z) / 3, u = 1 - x / mean, v = 1 - y / mean, w = -(u + v);
  const T e2 = u * v - w * w, e3 = u * v * w;
  return (1 - e2 / 10 + e3 / 14 + e2 * e2 / 24 - 3 * e2 * e3 / 44) / sqrt(mean);
}

template <class T>
T carlson_second(const T& root, T y, T z) {
  T x = root * root;
  if (!(x >= 0) || y < 0 || z < 0) return kNan;
  if (x + y == 0 || z == 0) return kInfinity;
  if (is_infinite(x + y + z)) return 0;
  T sum = 0;
  double weight = 1;
  duplicate(root, x, y, z, [&](const T& shift) {
    sum = sum + 3 * weight / (sqrt(z) * (z + shift));
    weight /= 4;
  });
  const T mean = (x + y + 3 * z) / 5, u = 1 - x / mean, v = 1 - y / mean, w = -(u + v) / 3, p = u * v, s = w * w;
  const T e2 = p - 6 * s, e3 = (3 * p - 8 * s) * w, e4 = 3 * (p - s) * s, e5 = p * s * w;
  const T tail = 1 - 3 * e2 / 14 + e3 / 6 + 9 * e2 * e2 / 88 - 3 * e4 / 22 - 9 * e2 * e3 / 52 + 3 * e5 / 26;
  return sum + weight * tail / (mean * sqrt(mean));
}

enum class Kind : bool { First, Second };

template <class T>
T incomplete(Kind kind, const T& phi, const T& m) {
  if (m > 1) return kNan;
  if (is_infinite(phi)) return phi;
  const double periods = std::nearbyint(value_of(phi) / kPi);
  const T s = parity(periods) * sin(phi), c = parity(periods) * cos(phi), y = c * c + (1 - m) * s * s;
  if (m == 1 && !varies(m) && kind == Kind::Second) return s + 2 * periods;
  if (m == 1 && abs(phi) >= kPi / 2) return value_of(phi) * kInfinity;
  T part = s * carlson_first<T>(c, y, 1);
  if (kind == Kind::Second) part = part - m * s * s * s / 3 * carlson_second<T>(c, y, 1);
  return periods == 0 ? part
                      : part + 2 * periods * (kind == Kind::First ? complete_first<T>(1 - m) : complete_second(m));
}

// By the descending Landen transformation.
template <class T>
T amplitude(const T& u, const T& m) {
  if (m < 0 || m > 1) return kNan;
  if (m == 1) return varies(m) ? T(kNan) : 2 * atan2(T(-expm1(-abs(u))), T(1 + exp(-abs(u)))) * (u < 0 ? -1 : 1);
  std::array<T, 20> ratios;
  int count = 0;
  const T mean = mean_of<T>(1 - m, [&](const T& a, const T& gap) { ratios[count++] = gap / a; });
  T phi = std::ldexp(1, count) * mean * u;
  while (count > 0) {
    const T s = ratios[--count] * sin(phi);
    phi = (phi + atan2(s, T(sqrt((1 - s) * (1 + s))))) / 2;
  }
  return phi;
}

// clang-format off
constexpr Function kFunctions[] = {
    function<1, [](auto complement) { return complete_first(complement); }>("ellipkm1"),
    function<1, [](auto m) { return complete_second(m); }>("ellipe"),
    function<2, [](auto phi, auto m) { return incomplete(Kind::First, phi, m); }>("ellipkinc"),
    function<2, [](auto phi, auto m) { return incomplete(Kind::Second, phi, m); }>("ellipeinc"),
    function<3, [](auto x, auto y, auto z) { return carlson_first(sqrt(x), y, z); }>("elliprf"),
    function<3, [](auto x, auto y, auto z) { return carlson_second(sqrt(x), y, z); }>("elliprd"),
    function<2, [](auto u, auto m) { return amplitude(u, m); }>("jacobi_amplitude"),
};
// clang-format on

}  // namespace

Functions elliptic_functions() { return kFunctions; }

}  // namespace msc::special
