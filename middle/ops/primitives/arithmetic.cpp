// Elementwise arithmetic. Its rewrites keep every bit of a float, but for a NaN's sign and payload.
#include "middle/ops/primitives/elementwise.h"
#include "middle/tensor/scalar.h"

namespace msc::ir {
namespace {

using enum Opcode;
using Context = const JvpContext&;

// The operands of a binary operation, and what rewrites ask about them. The Builder has put a commutative one's
// constant second.
struct Pair {
  Pair(Builder& builder, const Application& application)
      : builder(builder),
        a(application.operands[0]),
        b(application.operands[1]),
        known_a(builder.known_splat(a)),
        known_b(builder.known_splat(b)),
        floats(is_float(part_dtype(application.result->dtype))),
        bools(application.result->dtype == DType::Bool) {}

  const Op* made_by(ValueId value, Opcode code) const { return producer(builder.function(), value, code); }
  ValueId filled(double number) const { return Term(builder, a).like(number).value(); }

  Builder& builder;
  ValueId a;
  ValueId b;
  std::optional<double> known_a;
  std::optional<double> known_b;
  bool floats;
  bool bools;
};

bool is_zero(std::optional<double> number, bool negative) { return number == 0 && std::signbit(*number) == negative; }

// Integers wrap, so these hold whatever the values. They let extents cancel: (n + 1) - 1, (n + m) - n.
Rewritten cancel_integers(const Pair& p) {
  if (p.a == p.b) return p.filled(0);
  for (const Opcode code : {Add, AddExact}) {
    const Op* sum = p.made_by(p.a, code);
    if (sum && sum->operands[1] == p.b) return sum->operands[0];
    if (sum && sum->operands[0] == p.b) return sum->operands[1];
  }
  return {};
}

Rewritten rewrite_add(Builder& builder, const Application& application) {
  const Pair p(builder, application);
  if (p.bools) return builder.apply(Or, {p.a, p.b});
  if (is_zero(p.known_b, /*negative=*/p.floats)) return p.a;  // -0.0 + 0.0 is 0.0.
  for (const Opcode code : {Sub, SubExact}) {
    const Op* difference = p.made_by(p.a, code);
    if (!p.floats && difference && difference->operands[1] == p.b) return difference->operands[0];
  }
  if (application.code == AddExact) return {};
  if (const Op* neg = p.made_by(p.b, Neg)) return builder.apply(Sub, {p.a, neg->operands[0]});
  if (const Op* neg = p.made_by(p.a, Neg)) return builder.apply(Sub, {p.b, neg->operands[0]});
  return {};
}

Rewritten rewrite_sub(Builder& builder, const Application& application) {
  const Pair p(builder, application);
  if (is_zero(p.known_b, /*negative=*/false)) return p.a;
  if (const Op* neg = p.made_by(p.b, Neg); neg && application.code == Sub)
    return builder.apply(Add, {p.a, neg->operands[0]});
  return p.floats ? std::nullopt : cancel_integers(p);
}

Rewritten rewrite_mul(Builder& builder, const Application& application) {
  const Pair p(builder, application);
  if (p.bools) return builder.apply(And, {p.a, p.b});
  if (p.known_b == 1) return p.a;
  if (p.known_b == 0 && !p.floats) return p.b;
  if (p.known_b == -1 && application.code == Mul) return builder.apply(Neg, {p.a});
  return {};
}

// Only derivatives use it, so the sign of its zero is free.
Rewritten rewrite_mul0(Builder& builder, const Application& application) {
  const Pair p(builder, application);
  if (p.known_a == 0 || p.known_b == 0) return p.filled(0);
  if (!p.floats || p.known_a || (p.known_b && std::isfinite(*p.known_b))) return builder.apply(Mul, {p.a, p.b});
  return {};
}

Rewritten rewrite_pow(Builder& builder, const Application& application) {
  const Pair p(builder, application);
  if (p.known_b == 0) return p.filled(1);
  if (p.known_b == 1) return p.a;
  if (p.known_b == 2) return builder.apply(Mul, {p.a, p.a});
  if (p.known_b == -1 && p.floats) return builder.apply(Div, {p.filled(1), p.a});
  return {};
}

Rewritten rewrite_division(Builder& builder, const Application& application) {
  const Pair p(builder, application);
  if (p.known_b != 1) return {};
  if (application.code == Div) return p.a;
  if (p.floats) return {};
  return application.code == Mod ? p.filled(0) : builder.apply(StopGradient, {p.a});
}

Rewritten rewrite_extremum(Builder& builder, const Application& application) {
  const Pair p(builder, application);
  if (p.bools) return builder.apply(application.code == Min ? And : Or, {p.a, p.b});
  if (p.a == p.b) return p.a;
  return {};
}

Term jvp_div(Context c) {
  const Term numerator = c.dx(0) - mul0(c.dx(1), c.y);
  const std::optional<double> divisor = c.builder.known_splat(c.operands[1]);
  if (divisor && std::isnormal(*divisor)) return numerator / c.x(1);
  return mul0(numerator, 1 / c.x(1));
}

// The inner mul0 ends a polynomial's derivatives in zeros. Where the base is not positive, the exponent gets none.
Term jvp_pow(Context c) {
  const Term base = c.x(0);
  const Term exponent = c.x(1);
  Term tangent;
  if (c.dx(0)) tangent = mul0(c.dx(0), mul0(exponent, emit(Pow, {base, exponent - 1})));
  if (c.dx(1) && is_float(base.dtype())) {
    const Term logarithm = emit(Log, {select(emit(Le, {base, base.like(0)}), base.like(1), base)});
    tangent = tangent + mul0(c.dx(1), mul0(logarithm, c.y));
  }
  return tangent;
}

// A tie is shared equally.
Term jvp_extremum(Context c) {
  const Term first_wins = c.code == Min ? emit(Lt, {c.x(0), c.x(1)}) : emit(Lt, {c.x(1), c.x(0)});
  const DType exact = is_float(c.y.dtype()) ? c.y.dtype() : DType::F64;
  const Term shared = cast(0.5 * cast(c.dx(0) + c.dx(1), exact), c.y.dtype());
  return select(emit(Eq, {c.x(0), c.x(1)}), shared, select(first_wins, c.dx(0), c.dx(1)));
}

template <class T>
T nonzero(T divisor) {
  if (std::is_integral_v<T> && divisor == 0) fail("ZeroDivisionError", "integer division or modulo by zero");
  return divisor;
}

Scalar expand_add(const ScalarContext& c) { return c.to == DType::Bool ? c.a | c.b : c.a + c.b; }
Scalar expand_mul(const ScalarContext& c) { return c.to == DType::Bool ? c.a & c.b : c.a * c.b; }

Scalar expand_mul0(const ScalarContext& c) {
  return is_float(c.to) ? select(differs(c.a, 0), c.a * c.b, c.a.like(0)) : c.a * c.b;
}

Scalar expand_abs(const ScalarContext& c) {
  if (is_float(c.to)) return libm_call("fabs", {c.a});
  return is_signed(c.to) ? select(is_negative(c.a), -c.a, c.a) : c.a;
}

Scalar lesser(const Scalar& a, const Scalar& b) { return select(a < b, a, b); }
Scalar greater(const Scalar& a, const Scalar& b) { return select(b < a, a, b); }
Scalar with_sign_of(const Scalar& x, double size) { return libm_call("copysign", {x.like(size), x}); }

Scalar expand_sign(const ScalarContext& c) {
  const Scalar& x = c.a;
  if (is_float(c.to)) return select(equals(x, 0), x.like(0), select(is_nan(x), x, with_sign_of(x, 1)));
  return is_signed(c.to) ? greater(lesser(x, x.like(1)), x.like(-1)) : lesser(x, x.like(1));
}

// A NaN wins: the first operand's by the test, and the second's because it loses every comparison.
Scalar expand_extremum(const ScalarContext& c) {
  if (c.to == DType::Bool) return c.code == Min ? c.a & c.b : c.a | c.b;
  const Scalar ordered = c.code == Min ? lesser(c.a, c.b) : greater(c.a, c.b);
  return is_float(c.to) ? select(is_nan(c.a), c.a, ordered) : ordered;
}

// C's division truncates and Python's floors. Where the signs of the remainder and the divisor differ, Python's
// quotient is therefore one less, and its remainder one divisor more. A zero has the sign of the exact result.
Scalar divide_floats(Opcode code, const Scalar& a, const Scalar& b) {
  const Scalar rest = a % b, zero = a.like(0);
  const Scalar is_exact = equals(rest, 0), signs_differ = is_negative(rest) ^ is_negative(b);
  if (code == Mod) return select(is_exact, with_sign_of(b, 0), select(signs_differ, rest + b, rest));
  const Scalar ratio = a / b, borrow = select(is_exact, zero, select(signs_differ, a.like(1), zero));
  const Scalar quotient = libm_call("rint", {(a - rest) / b}) - borrow;
  return select(equals(b, 0), ratio, select(equals(quotient, 0), with_sign_of(ratio, 0), quotient));
}

// The same for signed integers. The lowest one over -1 would trap in C, so a divisor of -1 is kept from the division.
Scalar divide_signed(Opcode code, const Scalar& a, const Scalar& b) {
  const Scalar negates = equals(b, -1), divisor = select(negates, b.like(1), b);
  const Scalar rest = a % divisor, borrows = is_negative(rest ^ b) & differs(rest, 0);
  if (code == Mod) return select(borrows, rest + b, rest);
  return select(negates, -a, -convert(borrows, a->dtype) + a / divisor);
}

Scalar expand_floor_division(const ScalarContext& c) {
  if (is_unsigned(c.to)) return c.code == Mod ? c.a % c.b : c.a / c.b;
  return is_float(c.to) ? divide_floats(c.code, c.a, c.b) : divide_signed(c.code, c.a, c.b);
}

Scalar has_nonzero_divisor(const ScalarContext& c) { return differs(c.b, 0); }

template <char kSymbol>
std::int64_t checked(std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  const bool overflows = kSymbol == '+'   ? __builtin_add_overflow(a, b, &result)
                         : kSymbol == '-' ? __builtin_sub_overflow(a, b, &result)
                                          : __builtin_mul_overflow(a, b, &result);
  if (overflows) fail("OverflowError", "a compiled int has 64 bits, too few for {} {} {}", a, kSymbol, b);
  return result;
}

// The twin of a wrapping primitive for Python's ints: it has the same rules, but traps unless the result fits.
template <char kSymbol, Basic kFits>
constexpr Primitive exact(Opcode code, std::string_view name, const Primitive& wrapping) {
  return elementwise({
      .code = code,
      .name = name,
      .traits = kMayTrap | (wrapping.traits & kCommutative),
      .signature = {2},
      .domain = kIntegers,
      .type =
          [](Opcode code, Operands x, const Attributes& attributes) {
            if (x[0].dtype != DType::I64)
              fail("TypeError", "'{}' needs int64, but got {}", name_of(code), name_of(x[0].dtype));
            return elementwise_type(code, x, attributes);
          },
      .eval =
          [](Opcode, Tensors x, const Attributes&, const Form& result) {
            return run_elementwise(element_loop<checked<kSymbol>, std::int64_t>, x, result);
          },
      .rewrite = wrapping.rewrite,
      .expand = wrapping.expand,
      .precondition = as_basic<kFits>,
      .jvp = wrapping.jvp,
  });
}

constexpr auto kAbs = []<class T>(T x) -> T {
  if constexpr (std::is_floating_point_v<T>) return std::abs(x);
  return scalar::is_negative(x) ? scalar::neg(x) : x;
};

constexpr auto kSign = []<class T>(T x) -> T {
  if (scalar::is_nan(x)) return x;
  return static_cast<T>(static_cast<int>(x > T{}) - static_cast<int>(scalar::is_negative(x)));
};

constexpr Primitive kAdd = elementwise<kAnyDType, [](auto a, auto b) { return scalar::add(a, b); }>({
    .code = Add,
    .name = "add",
    .traits = kCommutative | kLinear,
    .on_complex = OnComplex::ByParts,
    .rewrite = rewrite_add,
    .expand = expand_add,
    .jvp = [](Context c) { return c.dx(0) + c.dx(1); },
    .transpose =
        [](TransposeContext& c) {
          c.add(0, c.dy);
          c.add(1, c.dy);
        },
});

constexpr Primitive kSub = elementwise<kNumbers, [](auto a, auto b) { return scalar::sub(a, b); }>({
    .code = Sub,
    .name = "sub",
    .traits = kLinear,
    .on_complex = OnComplex::ByParts,
    .rewrite = rewrite_sub,
    .expand = as_basic<Basic::Sub>,
    .jvp = [](Context c) { return c.dx(0) - c.dx(1); },
    .transpose =
        [](TransposeContext& c) {
          c.add(0, c.dy);
          if (c.is_linear(1)) c.add(1, -c.dy);
        },
});

constexpr Primitive kMul = elementwise<kAnyDType, [](auto a, auto b) { return scalar::mul(a, b); }>({
    .code = Mul,
    .name = "mul",
    .traits = kCommutative | kBilinear,
    .rewrite = rewrite_mul,
    .expand = expand_mul,
    .jvp = [](Context c) { return c.dx(0) * c.x(1) + c.x(0) * c.dx(1); },
    .transpose = [](TransposeContext& c) { c.is_linear(0) ? c.add(0, c.dy * c.x(1)) : c.add(1, c.x(0) * c.dy); },
});

constexpr Primitive floor_division(Primitive row) {
  row.traits |= kMayTrap;
  row.cost = 30;
  row.rewrite = rewrite_division;
  row.expand = expand_floor_division;
  row.precondition = has_nonzero_divisor;
  return row;
}

constexpr Primitive kRows[] = {
    kAdd,
    kSub,
    kMul,
    exact<'+', Basic::AddFits>(AddExact, "add_exact", kAdd),
    exact<'-', Basic::SubFits>(SubExact, "sub_exact", kSub),
    exact<'*', Basic::MulFits>(MulExact, "mul_exact", kMul),
    elementwise<kNumbers, [](auto x) { return scalar::neg(x); }>({
        .code = Neg,
        .name = "neg",
        .traits = kLinear | kMakesNoNan,
        .on_complex = OnComplex::ByParts,
        .rewrite = [](Builder& b, const Application& a) -> Rewritten {
          if (const Op* inner = producer(b.function(), a.operands[0], Neg)) return inner->operands[0];
          return {};
        },
        .expand = [](const ScalarContext& c) { return -c.a; },
        .transpose = [](TransposeContext& c) { c.add(0, -c.dy); },
    }),
    elementwise<kNumbers, kAbs>({
        .code = Abs,
        .name = "abs",
        .traits = kMakesNoNan,
        .expand = expand_abs,
        .jvp = [](Context c) { return c.dx() * emit(Sign, {c.x()}); },
    }),
    elementwise<kNumbers, kSign>(
        {.code = Sign, .name = "sign", .traits = kNoTangent | kMakesNoNan, .expand = expand_sign}),
    elementwise<kNumbers, []<class T>(T t, T c) { return t == 0 ? T{} : scalar::mul(t, c); }>({
        .code = Mul0,
        .name = "mul0",
        .traits = kBilinear,
        .rewrite = rewrite_mul0,
        .expand = expand_mul0,
        .jvp = [](Context c) { return mul0(c.dx(0), c.x(1)) + mul0(c.x(0), c.dx(1)); },
        .transpose =
            [](TransposeContext& c) { c.is_linear(0) ? c.add(0, mul0(c.dy, c.x(1))) : c.add(1, mul0(c.x(0), c.dy)); },
    }),
    elementwise<kFloats, [](auto a, auto b) { return a / b; }>({
        .code = Div,
        .name = "div",
        .traits = kFloat32Slope,
        .cost = 5,
        .rewrite = rewrite_division,
        .expand = as_basic<Basic::Div>,
        .jvp = jvp_div,
        .transpose = [](TransposeContext& c) { c.add(0, c.dy / c.x(1)); },
    }),
    elementwise<kNumbers, [](auto a, auto b) { return scalar::floor_div(a, nonzero(b)); }>(
        floor_division({.code = FloorDiv, .name = "floor_div", .traits = kNoTangent})),
    elementwise<kNumbers, [](auto a, auto b) { return scalar::mod(a, nonzero(b)); }>(floor_division({
        .code = Mod,
        .name = "mod",
        .jvp = [](Context c) { return c.dx(1) ? c.dx(0) - c.dx(1) * emit(FloorDiv, {c.x(0), c.x(1)}) : c.dx(0); },
    })),
    elementwise<kNumbers, [](auto a, auto b) { return scalar::pow(a, b); }>({
        .code = Pow,
        .name = "pow",
        .traits = kTranscendental | kFloat32Slope | kExactCases,
        .cost = 30,
        .libm = "pow",
        .rewrite = rewrite_pow,
        .jvp = jvp_pow,
    }),
    elementwise<kAnyDType, [](auto a, auto b) { return scalar::min(a, b); }>({.code = Min,
                                                                              .name = "min",
                                                                              .traits = kMakesNoNan,
                                                                              .rewrite = rewrite_extremum,
                                                                              .expand = expand_extremum,
                                                                              .jvp = jvp_extremum}),
    elementwise<kAnyDType, [](auto a, auto b) { return scalar::max(a, b); }>({.code = Max,
                                                                              .name = "max",
                                                                              .traits = kMakesNoNan,
                                                                              .rewrite = rewrite_extremum,
                                                                              .expand = expand_extremum,
                                                                              .jvp = jvp_extremum}),
};
static_assert(are_complete(kRows));

}  // namespace

Rows arithmetic_rows() { return kRows; }

}  // namespace msc::ir
