// The elementwise functions of one float.
#include <numbers>

#include "middle/ops/elementwise.h"
#include "middle/ops/scalar.h"

namespace msc::ir {
namespace {

using enum Opcode;
using Context = const JvpContext&;

constexpr double kErfSlope = 2 * std::numbers::inv_sqrtpi;
constexpr std::int64_t kHighestPolygamma = 150;  // Its factorial must be finite.

Term call(Opcode code, Term x) { return emit(code, {x}); }
Term polygamma(Term x, std::int64_t order) { return emit(Polygamma, {x}, {}, {.ints = {order}}); }
Term one_minus_square(Term x) { return (1 - x) * (1 + x); }
Term erf_slope(Term x) { return kErfSlope * call(Exp, -(x * x)); }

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
    smooth<[](auto x) { return std::exp(x); }>(Exp, "exp", [](Context c) { return c.dx() * c.y; }),
    smooth<[](auto x) { return std::expm1(x); }>(Expm1, "expm1", [](Context c) { return c.dx() * call(Exp, c.x()); }),
    smooth<[](auto x) { return std::log(x); }>(Log, "log", [](Context c) { return mul0(c.dx(), 1 / c.x()); }),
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
        [](Context c) { return c.dx() / call(Sqrt, 1 + c.x() * c.x()); }),
    smooth<[](auto x) { return std::acosh(x); }>(Acosh, "acosh",
        [](Context c) { return mul0(c.dx(), 1 / call(Sqrt, (c.x() - 1) * (c.x() + 1))); }),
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
};
// clang-format on
static_assert(are_complete(kRows));

}  // namespace

Rows math_rows() { return kRows; }

}  // namespace msc::ir
