// The elementwise functions of one or two floats.
#include <numbers>

#include "middle/ops/primitives/elementwise.h"
#include "middle/tensor/scalar.h"

namespace msc::ir {
namespace {

using enum Opcode;
using Context = const JvpContext&;

constexpr double kErfSlope = 2 * std::numbers::inv_sqrtpi;
constexpr std::int64_t kHighestPolygamma = 150;  // Its factorial must be finite.

Term call(Opcode code, Term x) { return emit(code, {x}); }
Term hypot(Term a, Term b) { return emit(Hypot, {a, b}); }
Term polygamma(Term x, std::int64_t order) { return emit(Polygamma, {x}, {}, {.ints = {order}}); }
Term one_minus_square(Term x) { return (1 - x) * (1 + x); }
Term erf_slope(Term x) { return kErfSlope * call(Exp, -(x * x)); }

// A length has no direction at zero, where this is zero.
Term over_length(Term x, Term length) { return select(emit(Eq, {length, length.like(0)}), {}, x / length); }

Term jvp_hypot(Context c) { return mul0(c.dx(0), over_length(c.x(0), c.y)) + mul0(c.dx(1), over_length(c.x(1), c.y)); }

// Zero at zero, even if the tangent is infinite, as that of a root is.
Term jvp_copysign(Context c) {
  return select(emit(Eq, {c.y, c.y.like(0)}), {}, select(emit(Eq, {c.x(0), c.y}), c.dx(0), -c.dx(0)));
}

// Divides twice by the radius, whose square may not fit the dtype.
Term jvp_atan2(Context c) {
  const Term radius = hypot(c.x(0), c.x(1));
  const auto slope = [&](Term x) { return over_length(x / radius, radius); };
  return mul0(c.dx(0), slope(c.x(1))) - mul0(c.dx(1), slope(c.x(0)));
}

template <auto kFunction>
constexpr Primitive smooth(Opcode code, std::string_view name, Term (*jvp)(Context)) {
  return elementwise<kFloats, kFunction>({.code = code, .name = name, .jvp = jvp});
}

// Integers are whole already.
template <auto kFunction>
constexpr Primitive rounding(Opcode code, std::string_view name) {
  Primitive row = elementwise<kFloats, kFunction>({.code = code, .name = name, .traits = kNoTangent});
  row.type = elementwise_type<kNumbers>;
  row.eval = [](Opcode code, Tensors x, const Attributes& attributes, const Form& result) {
    return is_float(result.dtype) ? map_elements<kFloats, kFunction>(code, x, attributes, result) : x[0];
  };
  row.rewrite = [](Builder& b, const Application& a) -> Rewritten {
    if (is_float(a.result->dtype)) return {};
    return b.apply(StopGradient, a.operands);
  };
  return row;
}

constexpr Primitive kPolygamma{
    .code = Polygamma,
    .name = "polygamma",
    .traits = kElementwise,
    .signature = {1, Rest::None, Attribute::Int},
    .type =
        [](Opcode code, Operands x, const Attributes& attributes) {
          if (attributes.ints[0] < 0 || attributes.ints[0] > kHighestPolygamma)
            fail("ValueError", "polygamma's order must be from 0 to {}, but is {}", kHighestPolygamma,
                 attributes.ints[0]);
          return elementwise_type<kFloats>(code, x, attributes);
        },
    .eval =
        [](Opcode, Tensors x, const Attributes& attributes, const Form& result) {
          Tensor wide = x[0].cast(DType::F64);
          for (double& element : std::span(wide.mutable_data<double>(), wide.count()))
            element = scalar::polygamma(element, attributes.ints[0]);
          return wide.cast(result.dtype);
        },
    .extent = extent_of_first,
    .jvp = [](Context c) { return mul0(c.dx(), polygamma(c.x(), c.attributes.ints[0] + 1)); },
};

// clang-format off
constexpr Primitive kRows[] = {
    rounding<[](auto x) { return std::floor(x); }>(Floor, "floor"),
    rounding<[](auto x) { return std::ceil(x); }>(Ceil, "ceil"),
    rounding<[](auto x) { return std::nearbyint(x); }>(Round, "round"),
    rounding<[](auto x) { return std::trunc(x); }>(Trunc, "trunc"),
    smooth<[](auto x) { return std::sqrt(x); }>(Sqrt, "sqrt", [](Context c) { return mul0(c.dx(), 0.5 / c.y); }),
    smooth<[](auto x) { return std::cbrt(x); }>(Cbrt, "cbrt",
        [](Context c) { return mul0(c.dx(), (1.0 / 3) / (c.y * c.y)); }),
    smooth<[](auto x) { return std::exp(x); }>(Exp, "exp", [](Context c) { return c.dx() * c.y; }),
    smooth<[](auto x) { return std::exp2(x); }>(Exp2, "exp2",
        [](Context c) { return c.dx() * (std::numbers::ln2 * c.y); }),
    smooth<[](auto x) { return std::expm1(x); }>(Expm1, "expm1", [](Context c) { return c.dx() * call(Exp, c.x()); }),
    smooth<[](auto x) { return std::log(x); }>(Log, "log", [](Context c) { return mul0(c.dx(), 1 / c.x()); }),
    smooth<[](auto x) { return std::log2(x); }>(Log2, "log2",
        [](Context c) { return mul0(c.dx(), std::numbers::log2e / c.x()); }),
    smooth<[](auto x) { return std::log10(x); }>(Log10, "log10",
        [](Context c) { return mul0(c.dx(), std::numbers::log10e / c.x()); }),
    smooth<[](auto x) { return std::log1p(x); }>(Log1p, "log1p",
        [](Context c) { return mul0(c.dx(), 1 / (1 + c.x())); }),
    smooth<[](auto x) { return std::sin(x); }>(Sin, "sin", [](Context c) { return c.dx() * call(Cos, c.x()); }),
    smooth<[](auto x) { return std::cos(x); }>(Cos, "cos", [](Context c) { return -(c.dx() * call(Sin, c.x())); }),
    smooth<[](auto x) { return std::tan(x); }>(Tan, "tan", [](Context c) { return c.dx() * (1 + c.y * c.y); }),
    smooth<[](auto x) { return std::asin(x); }>(Asin, "asin",
        [](Context c) { return mul0(c.dx(), 1 / call(Sqrt, one_minus_square(c.x()))); }),
    smooth<[](auto x) { return std::acos(x); }>(Acos, "acos",
        [](Context c) { return -mul0(c.dx(), 1 / call(Sqrt, one_minus_square(c.x()))); }),
    smooth<[](auto x) { return std::atan(x); }>(Atan, "atan", [](Context c) { return c.dx() / (1 + c.x() * c.x()); }),
    smooth<[](auto x) { return std::sinh(x); }>(Sinh, "sinh", [](Context c) { return c.dx() * call(Cosh, c.x()); }),
    smooth<[](auto x) { return std::cosh(x); }>(Cosh, "cosh", [](Context c) { return c.dx() * call(Sinh, c.x()); }),
    smooth<[](auto x) { return std::tanh(x); }>(Tanh, "tanh", [](Context c) { return c.dx() * (1 - c.y * c.y); }),
    smooth<[](auto x) { return std::asinh(x); }>(Asinh, "asinh",
        [](Context c) { return c.dx() / hypot(c.x(), c.x().like(1)); }),
    smooth<[](auto x) { return std::acosh(x); }>(Acosh, "acosh",
        [](Context c) { return mul0(c.dx(), 1 / (call(Sqrt, c.x() - 1) * call(Sqrt, c.x() + 1))); }),
    smooth<[](auto x) { return std::atanh(x); }>(Atanh, "atanh",
        [](Context c) { return mul0(c.dx(), 1 / one_minus_square(c.x())); }),
    smooth<[](auto x) { return scalar::sigmoid(x); }>(Sigmoid, "sigmoid",
        [](Context c) { return c.dx() * (c.y * (1 - c.y)); }),
    smooth<[](auto x) { return std::erf(x); }>(Erf, "erf", [](Context c) { return c.dx() * erf_slope(c.x()); }),
    smooth<[](auto x) { return std::erfc(x); }>(Erfc, "erfc", [](Context c) { return -(c.dx() * erf_slope(c.x())); }),
    smooth<[]<class T>(T x) { return static_cast<T>(scalar::erfinv(x)); }>(Erfinv, "erfinv",
        [](Context c) { return mul0(c.dx(), (1 / kErfSlope) * call(Exp, c.y * c.y)); }),
    smooth<[](auto x) { return std::lgamma(x); }>(Lgamma, "lgamma",
        [](Context c) { return mul0(c.dx(), polygamma(c.x(), 0)); }),
    kPolygamma,
    smooth<[](auto a, auto b) { return std::atan2(a, b); }>(Atan2, "atan2", jvp_atan2),
    smooth<[](auto a, auto b) { return std::hypot(a, b); }>(Hypot, "hypot", jvp_hypot),
    smooth<[](auto a, auto b) { return std::fmod(a, b); }>(Fmod, "fmod",
        [](Context c) { return c.dx(0) - c.dx(1) * call(Round, (c.x(0) - c.y) / c.x(1)); }),
    smooth<[](auto a, auto b) { return std::copysign(a, b); }>(Copysign, "copysign", jvp_copysign),
    smooth<[](auto a, auto b) { return std::nextafter(a, b); }>(Nextafter, "nextafter",
        [](Context c) { return c.dx(0); }),
};
// clang-format on
static_assert(are_complete(kRows));

}  // namespace

Rows math_rows() { return kRows; }

}  // namespace msc::ir
