#include "middle/ops/sizes.h"

#include <algorithm>
#include <ranges>

#include "middle/ir/walk.h"
#include "middle/ops/extent.h"
#include "middle/ops/primitive.h"

namespace msc::ir {
namespace {

using enum Opcode;

// These keep the work for each value constant, and the value of any form far within 128 bits.
constexpr std::size_t kMaxTerms = 8;
constexpr std::int64_t kMaxCoefficient = std::int64_t{1} << 32;
constexpr int kMaxSubstitutions = 3;

constexpr std::int64_t kMaxElements = std::int64_t{1} << 56;  // No address space holds more.

// sum + scale * other, unless that is too large to keep.
std::optional<Affine> plus(Affine sum, const Affine& other, std::int64_t scale) {
  const auto add_scaled = [&](std::int64_t& total, std::int64_t part) {
    return !__builtin_mul_overflow(part, scale, &part) && !__builtin_add_overflow(total, part, &total);
  };
  for (const auto& [atom, coefficient] : other.terms) {
    std::int64_t& total = sum.terms[atom];
    if (!add_scaled(total, coefficient) || total > kMaxCoefficient || total < -kMaxCoefficient) return std::nullopt;
    if (total == 0) sum.terms.erase(atom);
  }
  if (!add_scaled(sum.constant, other.constant) || sum.terms.size() > kMaxTerms) return std::nullopt;
  return sum;
}

// The values that have to be traced before this one. A kernel's result has the shape of what its region yields.
std::span<const ValueId> sources_of(const Function& function, ValueId value) {
  const Op* op = producer(function, value);
  const Type* type = function.type_of(value);
  if (!op || (type->is_static() && type != Type::scalar(DType::I64))) return {};
  if (op->code == Kernel && type->rank() > 0)
    return std::span(op->regions[0].yields).subspan(std::ranges::find(op->results, value) - op->results.begin(), 1);
  return primitive(op->code).is_tensor_primitive() ? op->operands : std::span<const ValueId>();
}

}  // namespace

SizeIds without_units(SizeIds shape) {
  std::erase(shape, kOne);
  return shape;
}

Sizes::Sizes(const Function& function) : function_(function) {
  constant(0);
  constant(1);
}

// Tracing values.

// Chains of operations are long, so this keeps its own stack.
const Sizes::Traced& Sizes::trace(ValueId root) {
  if (const auto found = traced_.find(root); found != traced_.end()) return found->second;
  for (Values pending{root}; !pending.empty();) {
    const ValueId value = pending.back();
    for (const ValueId source : sources_of(function_, value))
      if (!traced_.contains(source)) pending.push_back(source);
    if (pending.back() != value) continue;
    pending.pop_back();
    if (traced_.contains(value)) continue;
    const Type* type = function_.type_of(value);
    Traced traced{.scalar = type == Type::scalar(DType::I64) ? trace_scalar(value) : kZero};
    for (const std::int64_t extent : type->shape)
      traced.shape.push_back(extent == kSymbolic ? trace_extent(value, traced.shape.size()) : constant(extent));
    traced_.emplace(value, std::move(traced));
  }
  return traced_.at(root);
}

// A computed scalar is named by its value, so that a back end reads it and does not compute it again.
SizeId Sizes::trace_scalar(ValueId value) {
  const ValueInfo& info = function_[value];
  const Op* op = producer(function_, value);
  if (info.kind == ValueInfo::Kind::Constant) return constant(info.constant.int_at(0));
  if (info.kind == ValueInfo::Kind::Undef) return kZero;
  if (op && op->code == Dim) return shape(op->operands[0])[op->attributes.axis()];
  const SizeId id = intern({.kind = Size::Kind::Scalar, .value = value});
  if (op && primitive(op->code).is(kElementwise) && op->operands.size() >= 2)
    learn(id, op->code, scalar(op->operands.end()[-2]), scalar(op->operands.back()));
  return id;
}

SizeId Sizes::trace_extent(ValueId tensor, std::size_t axis) {
  const Op* op = producer(function_, tensor);
  if (op && op->code == Kernel) return shape(sources_of(function_, tensor)[0])[axis];
  const auto rule = op ? primitive(op->code).extent : nullptr;
  const ExtentFormula formula = rule ? rule(function_, *op, axis) : ExtentFormula{};
  SizeIds sources;
  for (const auto& [value, along] : formula.sources) sources.push_back(along ? shape(value)[*along] : scalar(value));
  // A view may never be stored, so its extents have to be expressed in those of its operand.
  if (sources.size() == 1) {
    const SizeId quotient = div(add(sources[0], constant(formula.before)), formula.divisor);
    return add(quotient, constant(formula.after));
  }

  const SizeId id = intern({.kind = Size::Kind::Extent, .number = static_cast<std::int64_t>(axis), .value = tensor});
  const Shape extents = function_.type_of(tensor)->shape;
  // Memory bounds an extent, unless another one may be 0.
  const bool is_only_unknown = std::ranges::count_if(extents, [](std::int64_t extent) { return extent <= 0; }) == 1;
  facts(id).range = {0, is_only_unknown ? kMaxElements : Range().most};
  if (!sources.empty() && formula.combiner == Add && formula.divisor == 1) {
    std::optional sum = Affine{formula.before + formula.after};
    for (const SizeId source : sources)
      if (sum) sum = plus(std::move(*sum), facts(source).form, 1);
    learn_arithmetic(id, sum, /*wraps=*/false);
  }
  return id;
}

// Deriving facts.

// Notes what follows from `id` being the result of `code`, whose last two operands are `a` and `b`.
void Sizes::learn(SizeId id, Opcode code, SizeId a, SizeId b) {
  Facts& own = facts(id);
  const Range x = range(a), y = range(b);
  switch (code) {
    case Add:
    case AddExact: return learn_arithmetic(id, plus(facts(a).form, facts(b).form, 1), code == Add);
    case Sub:
    case SubExact: return learn_arithmetic(id, plus(facts(a).form, facts(b).form, -1), code == Sub);
    case Mul:
    case MulExact:
      if (known(a)) std::swap(a, b);
      return learn_arithmetic(id, known(b) ? plus({}, facts(a).form, *known(b)) : std::nullopt, code == Mul);
    case Min:
    case Max:
    case Select:
      own.lower = {code == Max ? Max : Min, a, b};
      own.upper = {code == Min ? Min : Max, a, b};
      own.range = {code == Max ? std::max(x.least, y.least) : std::min(x.least, y.least),
                   code == Min ? std::min(x.most, y.most) : std::max(x.most, y.most)};
      return;
    case Div:
    case FloorDiv:  // However it rounds, a quotient is no farther from zero than its dividend.
      if (y.least > 0) own.range = {x.least < 0 ? x.least : x.least / y.most, x.most < 0 ? 0 : x.most / y.least};
      return;
    case Mod:
      if (y.least <= 0) return;
      own.range = {0, y.most - 1};
      b = add(b, constant(-1));
      own.upper = {Min, b, b};
      return;
    default: return;
  }
}

// `form` is the true result, if that is affine. An operation that traps on overflow, instead of wrapping, equals it.
void Sizes::learn_arithmetic(SizeId id, const std::optional<Affine>& form, bool wraps) {
  Facts& own = facts(id);
  own.may_overflow = true;
  if (!form) return;
  const Wide least = minimum(*form, 1, kMaxSubstitutions), most = -minimum(*form, -1, kMaxSubstitutions);
  own.may_overflow = least < Range().least || most > Range().most;
  if (own.may_overflow && wraps) return;
  const auto clamped = [&](Wide end) {
    return static_cast<std::int64_t>(std::clamp<Wide>(end, own.range.least, own.range.most));
  };
  own.range = {clamped(least), clamped(most)};
  own.form = *form;
}

// A lower bound on sign * form. Ranges alone cannot see that n - min(1, n) >= 0, so this also replaces the newest
// atom that has a bound by each of the bound's two Sizes in turn.
Sizes::Wide Sizes::minimum(const Affine& form, int sign, int depth) const {
  Wide least = Wide{sign} * form.constant;
  for (const auto& [atom, coefficient] : form.terms)
    least += Wide{sign} * coefficient * (sign * coefficient > 0 ? range(atom).least : range(atom).most);
  for (const auto& [atom, coefficient] : form.terms | std::views::reverse) {
    const bool is_added = sign * coefficient > 0;
    const std::optional<Bound>& bound = is_added ? facts(atom).lower : facts(atom).upper;
    if (!bound || depth == 0) continue;
    Affine rest = form;
    rest.terms.erase(atom);
    const auto a = plus(rest, facts(bound->a).form, coefficient), b = plus(rest, facts(bound->b).form, coefficient);
    if (!a || !b) continue;
    const Wide with_a = minimum(*a, sign, depth - 1), with_b = minimum(*b, sign, depth - 1);
    const bool both_hold = is_added == (bound->pick == Max);
    return std::max(least, both_hold ? std::max(with_a, with_b) : std::min(with_a, with_b));
  }
  return least;
}

bool Sizes::at_most(SizeId left, SizeId right) const {
  if (left == right || range(left).most <= range(right).least) return true;
  const std::optional<Affine> gap = plus(facts(right).form, facts(left).form, -1);
  return gap && minimum(*gap, 1, kMaxSubstitutions) >= 0;
}

// Building expressions.

SizeId Sizes::intern(const Size& size) {
  const auto [entry, is_new] = ids_.try_emplace(size, static_cast<SizeId>(facts_.size()));
  const SizeId id = entry->second;
  if (!is_new) return id;
  facts_.push_back(size.kind == Size::Kind::Constant ? Facts{size, {size.number}, {size.number, size.number}}
                                                     : Facts{size, {0, {{id, 1}}}});
  if (size.kind == Size::Kind::Add) learn(id, Add, size.left, size.right);
  if (size.kind == Size::Kind::Mul || size.kind == Size::Kind::Count) learn(id, Mul, size.left, size.right);
  if (size.kind == Size::Kind::Div) learn(id, Div, size.left, size.right);
  return id;
}

std::optional<std::int64_t> Sizes::known(SizeId id) const {
  const Size& size = (*this)[id];
  return size.kind == Size::Kind::Constant ? std::optional(size.number) : std::nullopt;
}

SizeId Sizes::constant(std::int64_t number) { return intern({.kind = Size::Kind::Constant, .number = number}); }

SizeId Sizes::add(SizeId left, SizeId right) {
  if (left == kZero) return right;
  if (right == kZero) return left;
  const auto a = known(left), b = known(right);
  if (a && b) return constant(static_cast<std::int64_t>(static_cast<std::uint64_t>(*a) + *b));
  return intern({.kind = Size::Kind::Add, .left = std::min(left, right), .right = std::max(left, right)});
}

// A product keeps its constant factor outermost and on the right, so that (n * 4) * m is (n * m) * 4.
SizeId Sizes::mul(SizeId left, SizeId right) {
  std::uint64_t factor = 1;
  const auto strip = [&](SizeId id) {
    const Size size = (*this)[id];
    const bool scaled = size.kind == Size::Kind::Mul && known(size.right);
    if (!scaled && size.kind != Size::Kind::Constant) return id;
    factor *= scaled ? *known(size.right) : size.number;
    return scaled ? size.left : kOne;
  };
  if (left == kZero || right == kOne) return left;
  if (right == kZero || left == kOne) return right;
  left = strip(left);
  right = strip(right);
  if (left > right) std::swap(left, right);
  const SizeId symbolic = left == kOne ? right : intern({.kind = Size::Kind::Mul, .left = left, .right = right});
  const SizeId scale = constant(static_cast<std::int64_t>(factor));
  if (symbolic == kOne) return scale;
  return scale == kOne ? symbolic : intern({.kind = Size::Kind::Mul, .left = symbolic, .right = scale});
}

SizeId Sizes::div(SizeId left, std::int64_t divisor) {
  if (const auto number = known(left)) return constant(*number / divisor);
  return divisor == 1 ? left : intern({.kind = Size::Kind::Div, .left = left, .right = constant(divisor)});
}

SizeId Sizes::moves(SizeId extent) {
  if (known(extent)) return extent == kOne ? kZero : kOne;
  return intern({.kind = Size::Kind::Moves, .left = extent});
}

SizeId Sizes::product(std::span<const SizeId> factors) {
  SizeId result = kOne;
  for (std::size_t i = factors.size(); i-- > 0;) result = mul(result, factors[i]);
  return result;
}

SizeId Sizes::count(SizeIds shape) {
  std::vector<std::int64_t> numbers;  // A kernel may have more axes than a tensor can.
  for (const SizeId extent : shape) numbers.push_back(known(extent).value_or(1));
  std::erase_if(shape, [&](SizeId extent) { return known(extent).has_value(); });
  std::ranges::sort(shape);
  SizeId result = constant(count_of(numbers));
  if (result == kZero) return result;
  for (const SizeId extent : shape)
    result = result == kOne ? extent : intern({.kind = Size::Kind::Count, .left = extent, .right = result});
  return result;
}

SizeIds Sizes::dense_strides(std::span<const SizeId> extents) {
  SizeIds strides(extents.size(), kOne);
  for (std::size_t i = extents.size(); i-- > 1;) strides[i - 1] = mul(strides[i], extents[i]);
  return strides;
}

std::optional<SizeIds> Sizes::refine(const SizeIds& a, const SizeIds& b) {
  SizeIds rest = without_units(a), other = without_units(b), axes;
  while (!rest.empty() && !other.empty()) {
    if (rest.back() == other.back()) {
      other.pop_back();
    } else {
      const std::int64_t x = known(rest.back()).value_or(0), y = known(other.back()).value_or(0);
      const auto [small, large] = std::minmax(x, y);
      if (small <= 0 || large % small != 0) return std::nullopt;
      if (x > y) std::swap(rest, other);
      other.back() = constant(large / small);
    }
    axes.insert(axes.begin(), rest.back());
    rest.pop_back();
  }
  return rest.empty() && other.empty() ? std::optional(axes) : std::nullopt;
}

bool Sizes::only_splits(const SizeIds& from, const SizeIds& to) { return refine(from, to) == without_units(to); }

}  // namespace msc::ir
