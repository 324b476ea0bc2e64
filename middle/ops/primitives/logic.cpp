// The elementwise primitives that compare, combine bits, or pass a value on: selections, casts and gradient markers.
#include "middle/ops/primitives/elementwise.h"
#include "middle/tensor/element.h"
#include "middle/tensor/scalar.h"

namespace msc::ir {
namespace {

using enum Opcode;

Form comparison_type(Opcode code, Operands x, const Attributes& attributes) {
  return {DType::Bool, elementwise_type(code, x, attributes).shape};
}

ValueId filled_bool(Builder& b, ValueId like, bool truth) {
  return filled(b, DType::Bool, truth ? 1 : 0, b.dims(like)).value();
}

Rewritten rewrite_comparison(Builder& b, const Application& a) {
  const ValueId left = a.operands[0];
  const ValueId right = a.operands[1];
  const DType dtype = b.type_of(left)->dtype;
  if (is_float(dtype)) return {};
  if (left == right) return filled_bool(b, left, a.code == Eq || a.code == Le);
  if (a.code == Lt && producer(b.function(), left, Dim) && b.known_int(right) == 0) return b.boolean(false);
  if (a.code == Le && producer(b.function(), right, Dim) && b.known_int(left) == 0) return b.boolean(true);
  if (a.code != Eq && a.code != Ne) return {};

  // A bool, or the integer made from one, compared with 0 or 1.
  const Op* cast = producer(b.function(), left, Cast);
  const ValueId flag = cast ? cast->operands[0] : left;
  const std::optional<double> known = b.known_splat(right);
  if (b.type_of(flag)->dtype != DType::Bool || (known != 0 && known != 1)) return {};
  return (known == 1) == (a.code == Eq) ? flag : b.apply(Not, {flag});
}

template <Basic kBasic, auto kFunction>
constexpr Primitive comparison(Opcode code, std::string_view name, Trait trait = {}) {
  return elementwise<kAnyDType, kFunction>({.code = code,
                                            .name = name,
                                            .traits = trait | kComparison | kNoTangent,
                                            .type = comparison_type,
                                            .rewrite = rewrite_comparison,
                                            .expand = as_basic<kBasic>});
}

Rewritten rewrite_connective(Builder& b, const Application& a) {
  if (a.result->dtype != DType::Bool) return {};
  const ValueId x = a.operands[0];
  if (x == a.operands[1]) return a.code == Xor ? filled_bool(b, x, false) : x;
  const std::optional<double> known = b.known_splat(a.operands[1]);
  if (!known) return {};
  if (a.code == Xor) return known == 0 ? x : b.apply(Not, {x});
  return (known == 0) == (a.code == Or) ? x : a.operands[1];
}

template <Basic kBasic, auto kFunction>
constexpr Primitive connective(Opcode code, std::string_view name) {
  return elementwise<kBits, kFunction>({.code = code,
                                        .name = name,
                                        .traits = kCommutative | kNoTangent,
                                        .rewrite = rewrite_connective,
                                        .expand = as_basic<kBasic>});
}

constexpr auto kNot = []<class T>(T x) -> T {
  if constexpr (std::is_same_v<T, bool>) {
    return !x;
  } else {
    return ~x;
  }
};

DType unsigned_dtype(DType dtype) {
  const std::size_t size = size_of(dtype);
  return size == 1 ? DType::U8 : size == 2 ? DType::U16 : size == 4 ? DType::U32 : DType::U64;
}

// A count outside the width shifts every bit out. Read as unsigned, a negative count is outside it too.
Scalar expand_shift(const ScalarContext& c) {
  const Scalar bits = convert(c.a, unsigned_dtype(c.to)), count = convert(c.b, bits->dtype);
  const Scalar most = count.like(8 * static_cast<double>(size_of(c.to)) - 1);
  if (c.code == Shr && is_signed(c.to))
    return basic(Basic::Shr, {c.a, convert(select(count < most, count, most), c.to)});
  const Scalar shifted = basic(c.code == Shl ? Basic::Shl : Basic::Shr, {bits, count});
  return select(basic(Basic::Le, {count, most}), shifted, bits.like(0));
}

template <class T>
void select_loop(void* result, const void* const* operands, std::size_t count) {
  const auto* __restrict condition = static_cast<const std::uint8_t*>(operands[0]);
  const auto* __restrict then = static_cast<const T*>(operands[1]);
  const auto* __restrict otherwise = static_cast<const T*>(operands[2]);
  auto* __restrict out = static_cast<T*>(result);
  for (std::size_t i = 0; i < count; ++i) {
    const T if_true = then[i];
    const T if_false = otherwise[i];
    out[i] = condition[i] != 0 ? if_true : if_false;
  }
}

ElementLoop select_loop_for(DType dtype) {
  switch (size_of(dtype)) {
    case 1: return select_loop<std::uint8_t>;
    case 2: return select_loop<std::uint16_t>;
    case 4: return select_loop<std::uint32_t>;
    case 8: return select_loop<std::uint64_t>;
    default: return select_loop<TwoWords>;
  }
}

Rewritten rewrite_select(Builder& b, const Application& a) {
  const ValueId condition = a.operands[0];
  const ValueId then = a.operands[1];
  const ValueId otherwise = a.operands[2];
  if (const std::optional<double> known = b.known_splat(condition)) return known == 0 ? otherwise : then;
  if (then == otherwise) return then;
  if (const Op* inverse = producer(b.function(), condition, Not))
    return b.apply(Select, {inverse->operands[0], otherwise, then});
  if (const Op* inner = producer(b.function(), then, Select); inner && inner->operands[0] == condition)
    return b.apply(Select, {condition, inner->operands[1], otherwise});
  if (const Op* inner = producer(b.function(), otherwise, Select); inner && inner->operands[0] == condition)
    return b.apply(Select, {condition, then, inner->operands[2]});
  if (a.result->dtype != DType::Bool) return {};
  if (b.known_splat(then) == 1) return b.apply(Or, {condition, otherwise});
  if (b.known_splat(otherwise) == 0) return b.apply(And, {condition, then});
  return {};
}

constexpr Primitive kSelect = elementwise({
    .code = Select,
    .name = "select",
    .traits = kLinear | kMakesNoNan,
    .signature = {3},
    .on_complex = OnComplex::Whole,
    .type =
        [](Opcode code, Operands x, const Attributes&) {
          if (x[0].dtype != DType::Bool) fail("TypeError", "a condition must be bool, not {}", name_of(x[0].dtype));
          require_same_dtype(code, x[1], x[2]);
          return Form{x[1].dtype, common_shape(code, x)};
        },
    .eval =
        [](Opcode, Tensors x, const Attributes&, const Form& result) {
          return run_elementwise(select_loop_for(result.dtype), x, result, /*widen=*/false);
        },
    .rewrite = rewrite_select,
    .expand = [](const ScalarContext& c) { return basic(Basic::Select, c.operands); },
    .transpose =
        [](TransposeContext& c) {
          if (c.is_linear(1)) c.add(1, select(c.x(0), c.dy, {}));
          if (c.is_linear(2)) c.add(2, select(c.x(0), {}, c.dy));
        },
});

// Whether a cast keeps every value, and its transpose every gradient that fits.
bool is_widening(DType from, DType to) {
  if (from == DType::Bool) return true;
  if (is_complex(from) || is_complex(to)) return false;
  return size_of(from) < size_of(to) && is_float(from) == is_float(to) && (is_unsigned(from) || !is_unsigned(to));
}

// A cast with a purpose changes the gradient's dtype, so it is not merged with another.
Rewritten rewrite_cast(Builder& b, const Application& a) {
  const Type* from = b.type_of(a.operands[0]);
  if (from->dtype == a.result->dtype) return a.operands[0];
  const Op* inner = producer(b.function(), a.operands[0], Cast);
  if (!inner || inner->attributes.purpose != Purpose::None || a.attributes.purpose != Purpose::None) return {};
  if (!is_widening(b.type_of(inner->operands[0])->dtype, from->dtype)) return {};
  return b.apply(Cast, {inner->operands[0]}, a.attributes);
}

// As truncate_float: through int32 or int64, where what is out of range becomes the lowest value, as on x86.
Scalar truncated(const Scalar& x, DType to) {
  const DType through = size_of(to) < 4 || to == DType::I32 ? DType::I32 : DType::I64;
  const double limit = through == DType::I32 ? 0x1p31 : 0x1p63;
  const Scalar whole = convert(x, through);
  const Scalar bounded = select(libm_call("fabs", {x}) < x.like(limit), whole, whole.like(-limit));
  if (to != DType::U64) return bounded;
  const Scalar is_large = basic(Basic::Le, {x.like(limit), x}) & (x < x.like(2 * limit));
  return select(is_large, convert(x, to), convert(bounded, to));
}

// This is what precedes the conversion that follows every `expand`.
Scalar expand_cast(const ScalarContext& c) {
  if (c.operands[0]->dtype == c.to) return c.operands[0];
  if (c.to == DType::Bool) return differs(c.a, 0);
  if (is_float(c.a->dtype)) return is_integer(c.to) ? truncated(c.a, c.to) : c.a;
  return is_half(c.to) ? convert(c.a, DType::F64) : c.a;
}

constexpr Primitive kCast = elementwise({
    .code = Cast,
    .name = "cast",
    .traits = kLinear | kMakesNoNan,
    .signature = {1, Rest::None, Attribute::DType},
    .on_complex = OnComplex::Whole,
    .type = [](Opcode, Operands x, const Attributes& attributes) { return Form{attributes.dtype, x[0].shape}; },
    .eval = [](Opcode, Tensors x, const Attributes&, const Form& result) { return x[0].cast(result.dtype); },
    .rewrite = rewrite_cast,
    .expand = expand_cast,
    .transpose = [](TransposeContext& c) { c.add(0, cast(c.dy, c.type(0)->dtype)); },
});

Tensor first_operand(Opcode /*code*/, Tensors x, const Attributes& /*attributes*/, const Form& result) {
  if (x[0].rank() == result.shape.size()) return std::move(x[0]);
  std::vector<Tensor> operands = {x[0]};
  for (const std::int64_t extent : result.shape) operands.push_back(Tensor::of_int(DType::I64, extent));
  return evaluate(Broadcast, operands);
}

constexpr Primitive gradient_marker(Primitive row) {
  row.traits |= kGradientMarker;
  row.on_complex = OnComplex::Whole;
  row.eval = first_operand;
  row.expand = [](const ScalarContext& c) { return c.operands[0]; };
  return elementwise(row);
}

// Extents, and the Python ints made from them, never have a tangent.
Rewritten rewrite_stop_gradient(Builder& b, const Application& a) {
  const Op* op = producer(b.function(), a.operands[0]);
  if (a.result->dtype == DType::Bool || (op && primitive(op->code).is(kNoTangent))) return a.operands[0];
  return {};
}

constexpr Primitive kRows[] = {
    comparison<Basic::Eq, [](auto a, auto b) { return a == b; }>(Eq, "eq", kCommutative),
    comparison<Basic::Ne, [](auto a, auto b) { return a != b; }>(Ne, "ne", kCommutative),
    comparison<Basic::Lt, [](auto a, auto b) { return a < b; }>(Lt, "lt"),
    comparison<Basic::Le, [](auto a, auto b) { return a <= b; }>(Le, "le"),
    connective<Basic::And, []<class T>(T a, T b) -> T { return a & b; }>(And, "and"),
    connective<Basic::Or, []<class T>(T a, T b) -> T { return a | b; }>(Or, "or"),
    connective<Basic::Xor, []<class T>(T a, T b) -> T { return a ^ b; }>(Xor, "xor"),
    elementwise<kBits, kNot>({
        .code = Not,
        .name = "not",
        .traits = kNoTangent,
        .rewrite = [](Builder& b, const Application& a) -> Rewritten {
          const Op* inner = producer(b.function(), a.operands[0], Not);
          if (inner && a.result->dtype == DType::Bool) return inner->operands[0];
          return {};
        },
        .expand = [](const ScalarContext& c) { return c.a ^ c.a.like(-1); },
    }),
    elementwise<kIntegers, [](auto x, auto count) { return scalar::shl(x, count); }>(
        {.code = Shl, .name = "shl", .traits = kNoTangent, .expand = expand_shift}),
    elementwise<kIntegers, [](auto x, auto count) { return scalar::shr(x, count); }>(
        {.code = Shr, .name = "shr", .traits = kNoTangent, .expand = expand_shift}),
    kSelect,
    kCast,
    gradient_marker({.code = StopGradient,
                     .name = "stop_gradient",
                     .traits = kNoTangent,
                     .signature = {1},
                     .rewrite = rewrite_stop_gradient}),
    gradient_marker(
        {.code = Retie, .name = "retie", .signature = {2}, .jvp = [](const JvpContext& c) { return c.dx(1); }}),
};
static_assert(are_complete(kRows));

}  // namespace

Rows logic_rows() { return kRows; }

}  // namespace msc::ir
