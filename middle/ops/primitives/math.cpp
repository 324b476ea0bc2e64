// The elementwise functions of floats.
#include <numbers>

#include "middle/ops/primitives/elementwise.h"
#include "middle/special/special.h"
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

// exp(-|x|) cannot overflow.
Scalar expand_sigmoid(const ScalarContext& c) {
  const Scalar small = libm_call("exp", {-libm_call("fabs", {c.a})}), one = c.a.like(1);
  return select(is_negative(c.a), small, one) / (one + small);
}

constexpr Primitive transcendental(Primitive row) {
  row.traits |= kTranscendental | kFloat32Slope;
  row.cost = 20;
  return row;
}

// A transcendental function that the C library has under the same name.
template <auto kFunction>
constexpr Primitive smooth(Opcode code, std::string_view name, Term (*jvp)(Context), Trait trait = {}) {
  return elementwise<kFloats, kFunction>(
      transcendental({.code = code, .name = name, .traits = trait, .libm = name, .jvp = jvp}));
}

template <auto kFunction>
constexpr Primitive rounding(Opcode code, std::string_view name, std::string_view libm) {
  return elementwise<kFloats, kFunction>(
      {.code = code, .name = name, .traits = kRounding | kNoTangent | kMakesNoNan, .libm = libm});
}

constexpr Primitive kPolygamma = elementwise(transcendental({
    .code = Polygamma,
    .name = "polygamma",
    .signature = {1, Rest::None, Attribute::Int},
    .domain = kFloats,
    .type =
        [](Opcode code, Operands x, const Attributes& attributes) {
          if (attributes.order() < 0 || attributes.order() > kHighestPolygamma)
            fail("ValueError", "polygamma's order must be from 0 to {}, but is {}", kHighestPolygamma,
                 attributes.order());
          return elementwise_type(code, x, attributes);
        },
    .eval =
        [](Opcode, Tensors x, const Attributes& attributes, const Form& result) {
          Tensor wide = x[0].cast(DType::F64);
          for (double& element : std::span(wide.mutable_data<double>(), wide.count()))
            element = special::polygamma(element, attributes.order());
          return wide.cast(result.dtype);
        },
    .jvp = [](Context c) { return mul0(c.dx(), polygamma(c.x(), c.attributes.order() + 1)); },
}));

Form special_type(Opcode code, Operands x, const Attributes& attributes) {
  const special::Function* function = special::function_named(attributes.name);
  if (!function) fail("ValueError", "there is no special function '{}'", attributes.name);
  const std::size_t count = special::operand_count(*function);
  if (x.size() != count || attributes.ints.size() != count)
    fail("TypeError", "'{}' takes {} operands, and an order for each", attributes.name, count);
  std::int64_t coefficients = 1;
  for (std::size_t i = 0; i < count; ++i) {
    const std::int64_t order = attributes.ints[i];
    if (order < 0 || order >= std::int64_t{special::kMostCoefficients} / coefficients)
      fail("ValueError", "msc has no derivative of '{}' of so high an order", attributes.name);
    coefficients *= order + 1;
    require_same_dtype(code, x[0], x[i]);
  }
  return elementwise_type(code, x, attributes);
}

Tensor evaluate_special(Opcode /*code*/, Tensors x, const Attributes& attributes, const Form& result) {
  std::array<special::Column, special::kMostOperands> columns{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    x[i] = x[i].cast(DType::F64);
    columns[i] = {x[i].data<double>(), x[i].rank() > 0 ? 1U : 0U};
  }
  Tensor wide = Tensor::uninitialized(DType::F64, result.shape);
  special::evaluate(*special::function_named(attributes.name), attributes.ints, std::span(columns).first(x.size()),
                    std::span(wide.mutable_data<double>(), wide.count()));
  return wide.cast(result.dtype);
}

Term jvp_special(Context c) {
  Term sum;
  for (std::size_t i = 0; i < c.operands.size(); ++i) {
    if (!c.dx(i)) continue;
    Attributes raised = c.attributes;
    ++raised.ints[i];
    sum = sum + mul0(c.dx(i), Term(c.builder, c.builder.apply(Special, c.operands, raised)));
  }
  return sum;
}

// clang-format off
constexpr Primitive kRows[] = {
    rounding<[](auto x) { return std::floor(x); }>(Floor, "floor", "floor"),
    rounding<[](auto x) { return std::ceil(x); }>(Ceil, "ceil", "ceil"),
    rounding<[](auto x) { return std::nearbyint(x); }>(Round, "round", "rint"),
    rounding<[](auto x) { return std::trunc(x); }>(Trunc, "trunc", "trunc"),
    elementwise<kFloats, [](auto x) { return std::sqrt(x); }>({.code = Sqrt, .name = "sqrt", .traits = kFloat32Slope,
        .cost = 5, .libm = "sqrt", .jvp = [](Context c) { return mul0(c.dx(), 0.5 / c.y); }}),
    smooth<[](auto x) { return std::cbrt(x); }>(Cbrt, "cbrt",
        [](Context c) { return mul0(c.dx(), (1.0 / 3) / (c.y * c.y)); }, kExactCases),
    smooth<[](auto x) { return std::exp(x); }>(Exp, "exp", [](Context c) { return c.dx() * c.y; }),
    smooth<[](auto x) { return std::exp2(x); }>(Exp2, "exp2",
        [](Context c) { return c.dx() * (std::numbers::ln2 * c.y); }, kExactCases),
    smooth<[](auto x) { return std::expm1(x); }>(Expm1, "expm1", [](Context c) { return c.dx() * call(Exp, c.x()); }),
    smooth<[](auto x) { return std::log(x); }>(Log, "log", [](Context c) { return mul0(c.dx(), 1 / c.x()); }),
    smooth<[](auto x) { return std::log2(x); }>(Log2, "log2",
        [](Context c) { return mul0(c.dx(), std::numbers::log2e / c.x()); }, kExactCases),
    smooth<[](auto x) { return std::log10(x); }>(Log10, "log10",
        [](Context c) { return mul0(c.dx(), std::numbers::log10e / c.x()); }, kExactCases),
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
    elementwise<kFloats, [](auto x) { return scalar::sigmoid(x); }>(transcendental({.code = Sigmoid, .name = "sigmoid",
        .expand = expand_sigmoid, .jvp = [](Context c) { return c.dx() * (c.y * (1 - c.y)); }})),
    smooth<[](auto x) { return std::erf(x); }>(Erf, "erf", [](Context c) { return c.dx() * erf_slope(c.x()); }),
    smooth<[](auto x) { return std::erfc(x); }>(Erfc, "erfc", [](Context c) { return -(c.dx() * erf_slope(c.x())); }),
    elementwise<kFloats, []<class T>(T x) -> T { return special::erfinv(x); }>(transcendental({.code = Erfinv,
        .name = "erfinv", .jvp = [](Context c) { return mul0(c.dx(), (1 / kErfSlope) * call(Exp, c.y * c.y)); }})),
    smooth<[](auto x) { return std::lgamma(x); }>(Lgamma, "lgamma",
        [](Context c) { return mul0(c.dx(), polygamma(c.x(), 0)); }),
    kPolygamma,
    elementwise(transcendental({.code = Special, .name = "special", .signature = {1, Rest::Tensors, Attribute::Ints},
        .domain = kFloats, .type = special_type, .eval = evaluate_special, .jvp = jvp_special})),
    elementwise<kFloats, [](auto a, auto b) { return std::atan2(a, b); }>({.code = Atan2, .name = "atan2",
        .traits = kTranscendental | kFloat32Slope, .cost = 30, .libm = "atan2", .jvp = jvp_atan2}),
    elementwise<kFloats, [](auto a, auto b) { return std::hypot(a, b); }>({.code = Hypot, .name = "hypot",
        .traits = kFloat32Slope | kExactCases, .cost = 30, .libm = "hypot", .jvp = jvp_hypot}),
    elementwise<kFloats, [](auto a, auto b) { return std::fmod(a, b); }>({.code = Fmod, .name = "fmod",
        .traits = kFloat32Slope, .cost = 30, .libm = "fmod",
        .jvp = [](Context c) { return c.dx(0) - c.dx(1) * call(Round, (c.x(0) - c.y) / c.x(1)); }}),
    elementwise<kFloats, [](auto a, auto b) { return std::copysign(a, b); }>({.code = Copysign, .name = "copysign",
        .libm = "copysign", .jvp = jvp_copysign}),
    elementwise<kFloats, [](auto a, auto b) { return std::nextafter(a, b); }>({.code = Nextafter, .name = "nextafter",
        .libm = "nextafter", .jvp = [](Context c) { return c.dx(0); }}),
};
// clang-format on
static_assert(are_complete(kRows));

}  // namespace

Rows math_rows() { return kRows; }

}  // namespace msc::ir
