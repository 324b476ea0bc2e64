#include "middle/grad/series.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"
#include "middle/ops/rules.h"

namespace msc::grad {

using namespace ir;

Directions directions_in(Order order) {
  Directions directions = 0;
  for (std::size_t d = 0; d < kMaxDirections; ++d)
    if (times_along(order, d) > 0) directions |= Directions{1} << d;
  return directions;
}

void Series::link(ValueId value, std::size_t direction, ValueId derivative) {
  derivatives_[{value, once_along(direction)}] = Term(b_, derivative);
}

void Series::restrict(ValueId value, Directions directions) {
  directions_.try_emplace(value, directions).first->second &= directions;
}

void Series::forget_since(std::size_t mark) {
  for (; log_.size() > mark; log_.pop_back()) {
    derivatives_.erase(log_.back());
    by_rule_.erase(log_.back());
  }
}

Term Series::derivative(ValueId value, Order order) {
  if (order == 0) return {b_, value};
  const auto allowed = directions_.find(value);
  if (allowed != directions_.end() && (directions_in(order) & ~allowed->second) != 0) return {};
  // Mixed derivatives commute, so each has one name: the value that they all come from, and the total order.
  Key key{value, order};
  if (const auto origin = origins_.find(value); origin != origins_.end())
    key = {origin->second.value, origin->second.order + order};
  if (const auto known = derivatives_.find(key); known != derivatives_.end()) return known->second;
  const Term result = derive(key);
  log_.push_back(key);
  return derivatives_[key] = result;
}

Term Series::derive(Key key) {
  const std::size_t direction = (std::bit_width(key.order) - 1) / 8;
  const Key below{key.value, key.order - once_along(direction)};
  const Term lower = derivative(below.value, below.order);
  if (!lower) return {};
  const auto origin = origins_.find(lower.value());
  if (below.order != 0 && (origin == origins_.end() || origin->second != below))
    return derivative(lower.value(), once_along(direction));

  const std::size_t first_new = b_.function().values.size();
  const Term result = differentiate(lower.value(), direction);
  if (result && static_cast<std::size_t>(result.value()) >= first_new && producer(b_.function(), result.value()))
    origins_.try_emplace(result.value(), key);
  return result;
}

Term Series::differentiate(ValueId value, std::size_t direction) {
  Sum sum;
  if (const auto terms = sums_.find(value); terms == sums_.end()) {
    sum = apply_rule(value, direction);
  } else {
    for (const auto [factor, term] : Sum(terms->second)) {
      const Op* op = producer(b_.function(), term);
      const bool is_product = op && primitive(op->code).is(kBilinear);
      if (is_product && !origins_.contains(term) && !directions_.contains(term)) {
        for (const Scaled piece : apply_rule(term, direction)) collect(sum, {factor * piece.factor, piece.value});
      } else if (const Term whole = derivative(term, once_along(direction))) {
        collect(sum, {factor, whole.value()});
      }
    }
  }
  std::erase_if(sum, [](Scaled term) { return term.factor == 0; });
  const Term result = emit_sum(sum);
  // A sum may simplify to an older value, as -(-x) does. Recording its terms would then be circular.
  const auto is_older = [&](Scaled term) { return term.value < result.value(); };
  if (result && std::ranges::all_of(sum, is_older) && !directions_.contains(result.value()))
    sums_.try_emplace(result.value(), std::move(sum));
  return result;
}

const Series::Sum& Series::apply_rule(ValueId value, std::size_t direction) {
  const Key key{value, once_along(direction)};
  if (const auto known = by_rule_.find(key); known != by_rule_.end()) return known->second;
  Sum sum;
  const Op* op = producer(b_.function(), value);
  if (op && primitive(op->code).is_tensor_primitive()) {
    std::vector<Term> tangents(op->operands.size());
    for (std::size_t i = 0; i < tangents.size(); ++i)
      if (passes_tangent(b_.function(), *op, i)) tangents[i] = derivative(op->operands[i], key.order);
    const std::size_t first_new = b_.function().values.size();
    if (std::ranges::any_of(tangents, &Term::operator bool)) {
      if (const Term tangent = apply_jvp({b_, op->code, op->attributes, op->operands, tangents, {b_, value}}))
        split({1, tangent.value()}, first_new, sum);
    }
  }
  log_.push_back(key);
  return by_rule_[key] = std::move(sum);
}

// Takes apart the sums and constant factors that a rule has just made.
void Series::split(Scaled term, std::size_t first_new, Sum& sum) {
  if (b_.known_splat(term.value) == 0) return;
  const Op* op = producer(b_.function(), term.value);
  if (!op || static_cast<std::size_t>(term.value) < first_new) return collect(sum, term);
  if (op->code == Opcode::Neg) return split({-term.factor, op->operands[0]}, first_new, sum);
  if (op->code == Opcode::Add || op->code == Opcode::Sub) {
    split({term.factor, op->operands[0]}, first_new, sum);
    return split({op->code == Opcode::Add ? term.factor : -term.factor, op->operands[1]}, first_new, sum);
  }
  if (op->code == Opcode::Mul && is_float(b_.type_of(term.value)->dtype)) {
    const std::optional<double> factor = b_.known_splat(op->operands[1]);
    if (factor && std::isfinite(*factor)) return split({term.factor * *factor, op->operands[0]}, first_new, sum);
  }
  collect(sum, term);
}

void Series::collect(Sum& sum, Scaled term) {
  const auto like = std::ranges::find(sum, term.value, &Scaled::value);
  if (like == sum.end()) return sum.push_back(term);
  like->factor += term.factor;
}

// Terms whose factors are equal but for sign share one multiplication.
Term Series::emit_sum(const Sum& sum) {
  std::vector<std::pair<double, Term>> groups;
  for (const auto [factor, value] : sum) {
    auto group = std::ranges::find(groups, std::abs(factor), &std::pair<double, Term>::first);
    if (group == groups.end()) group = groups.insert(group, {std::abs(factor), Term()});
    group->second = factor > 0 ? group->second + Term(b_, value) : group->second - Term(b_, value);
  }
  Term total;
  for (const auto& [factor, group] : groups) total = total + (factor == 1 ? group : factor * group);
  return total;
}

}  // namespace msc::grad
