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

Form exact_type(Opcode code, Operands x, const Attributes& attributes) {
  if (x[0].dtype != DType::I64) fail("TypeError", "'{}' needs int64, but got {}", name_of(code), name_of(x[0].dtype));
  return elementwise_type<kIntegers>(code, x, attributes);
}

template <Opcode kCode>
std::int64_t checked(std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  if constexpr (kCode == AddExact) {
    if (!__builtin_add_overflow(a, b, &result)) return result;
  } else if constexpr (kCode == SubExact) {
    if (!__builtin_sub_overflow(a, b, &result)) return result;
  } else {
    if (!__builtin_mul_overflow(a, b, &result)) return result;
  }
  fail("OverflowError", "a compiled int has 64 bits, too few for {} {} {}", a,
       "+-*"[static_cast<int>(kCode) - static_cast<int>(AddExact)], b);
}

template <Opcode kCode>
constexpr Primitive exact(std::string_view name, Rewritten (*rewrite)(Builder&, const Application&)) {
  return {
      .code = kCode,
      .name = name,
      .traits = kElementwise | kMayTrap | (kCode == SubExact ? 0 : kCommutative),
      .signature = {2},
      .type = exact_type,
      .eval = [](Opcode, Tensors x, const Attributes&,
                 const Form& result) { return run_elementwise(element_loop<checked<kCode>, std::int64_t>, x, result); },
      .extent = extent_of_first,
      .rewrite = rewrite,
      .jvp =
          [](Context c) {
            if (kCode == MulExact) return c.dx(0) * c.x(1) + c.x(0) * c.dx(1);
            return kCode == AddExact ? c.dx(0) + c.dx(1) : c.dx(0) - c.dx(1);
          }};
}

constexpr auto kAbs = []<class T>(T x) -> T {
  if constexpr (std::is_floating_point_v<T>) return std::abs(x);
  return scalar::is_negative(x) ? scalar::neg(x) : x;
};

constexpr auto kSign = []<class T>(T x) -> T {
  if (scalar::is_nan(x)) return x;
  return static_cast<T>(static_cast<int>(x > T{}) - static_cast<int>(scalar::is_negative(x)));
};

constexpr Primitive kRows[] = {
    elementwise<kNumbers, [](auto x) { return scalar::neg(x); }>({
        .code = Neg,
        .name = "neg",
        .traits = kLinear,
        .rewrite = [](Builder& b, const Application& a) -> Rewritten {
          if (const Op* inner = producer(b.function(), a.operands[0], Neg)) return inner->operands[0];
          return {};
        },
        .transpose = [](TransposeContext& c) { c.add(0, -c.dy); },
    }),
    elementwise<kNumbers, kAbs>({
        .code = Abs,
        .name = "abs",
        .jvp = [](Context c) { return c.dx() * emit(Sign, {c.x()}); },
    }),
    elementwise<kNumbers, kSign>({.code = Sign, .name = "sign", .traits = kNoTangent}),
    elementwise<kAnyDType, [](auto a, auto b) { return scalar::add(a, b); }>({
        .code = Add,
        .name = "add",
        .traits = kCommutative | kLinear,
        .rewrite = rewrite_add,
        .jvp = [](Context c) { return c.dx(0) + c.dx(1); },
        .transpose =
            [](TransposeContext& c) {
              c.add(0, c.dy);
              c.add(1, c.dy);
            },
    }),
    elementwise<kNumbers, [](auto a, auto b) { return scalar::sub(a, b); }>({
        .code = Sub,
        .name = "sub",
        .traits = kLinear,
        .rewrite = rewrite_sub,
        .jvp = [](Context c) { return c.dx(0) - c.dx(1); },
        .transpose =
            [](TransposeContext& c) {
              c.add(0, c.dy);
              if (c.is_linear(1)) c.add(1, -c.dy);
            },
    }),
    elementwise<kAnyDType, [](auto a, auto b) { return scalar::mul(a, b); }>({
        .code = Mul,
        .name = "mul",
        .traits = kCommutative,
        .rewrite = rewrite_mul,
        .jvp = [](Context c) { return c.dx(0) * c.x(1) + c.x(0) * c.dx(1); },
        .transpose = [](TransposeContext& c) { c.is_linear(0) ? c.add(0, c.dy * c.x(1)) : c.add(1, c.x(0) * c.dy); },
    }),
    elementwise<kNumbers, []<class T>(T t, T c) { return t == 0 ? T{} : scalar::mul(t, c); }>({
        .code = Mul0,
        .name = "mul0",
        .rewrite = rewrite_mul0,
        .jvp = [](Context c) { return mul0(c.dx(0), c.x(1)) + mul0(c.x(0), c.dx(1)); },
        .transpose =
            [](TransposeContext& c) { c.is_linear(0) ? c.add(0, mul0(c.dy, c.x(1))) : c.add(1, mul0(c.x(0), c.dy)); },
    }),
    elementwise<kFloats, [](auto a, auto b) { return a / b; }>({
        .code = Div,
        .name = "div",
        .rewrite = rewrite_division,
        .jvp = jvp_div,
        .transpose = [](TransposeContext& c) { c.add(0, c.dy / c.x(1)); },
    }),
    elementwise<kNumbers, [](auto a, auto b) { return scalar::floor_div(a, nonzero(b)); }>(
        {.code = FloorDiv, .name = "floor_div", .traits = kMayTrap | kNoTangent, .rewrite = rewrite_division}),
    elementwise<kNumbers, [](auto a, auto b) { return scalar::mod(a, nonzero(b)); }>({
        .code = Mod,
        .name = "mod",
        .traits = kMayTrap,
        .rewrite = rewrite_division,
        .jvp = [](Context c) { return c.dx(1) ? c.dx(0) - c.dx(1) * emit(FloorDiv, {c.x(0), c.x(1)}) : c.dx(0); },
    }),
    elementwise<kNumbers, [](auto a, auto b) { return scalar::pow(a, b); }>(
        {.code = Pow, .name = "pow", .rewrite = rewrite_pow, .jvp = jvp_pow}),
    elementwise<kAnyDType, [](auto a, auto b) { return scalar::min(a, b); }>(
        {.code = Min, .name = "min", .rewrite = rewrite_extremum, .jvp = jvp_extremum}),
    elementwise<kAnyDType, [](auto a, auto b) { return scalar::max(a, b); }>(
        {.code = Max, .name = "max", .rewrite = rewrite_extremum, .jvp = jvp_extremum}),
    exact<AddExact>("add_exact", rewrite_add),
    exact<SubExact>("sub_exact", rewrite_sub),
    exact<MulExact>("mul_exact", rewrite_mul),
};
static_assert(are_complete(kRows));

}  // namespace

Rows arithmetic_rows() { return kRows; }

}  // namespace msc::ir
