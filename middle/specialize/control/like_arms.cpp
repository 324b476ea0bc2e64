#include "middle/specialize/control/like_arms.h"

#include <algorithm>

#include "middle/ops/clone.h"

namespace msc::specialize {

using namespace ir;

namespace {

// Pairs the values that two regions define, as far as they are the same.
class Matcher {
 public:
  explicit Matcher(const Function& function) : function_(function) {}

  bool same_ops(const Region& a, const Region& b) {
    return pair(a.arguments, b.arguments) &&
           std::ranges::equal(a.ops, b.ops, [&](OpId x, OpId y) { return same(function_[x], function_[y]); });
  }

 private:
  // A function that an arm has outlined may capture its values, which a copy would not have.
  bool same(const Op& a, const Op& b) {
    const auto same_region = [&](const Region& x, const Region& y) {
      return same_ops(x, y) && same(x.yields, y.yields);
    };
    return a.code == b.code && a.code != Opcode::Call && a.attributes == b.attributes && same(a.operands, b.operands) &&
           std::ranges::equal(a.regions, b.regions, same_region) && pair(a.results, b.results);
  }

  bool same(const Values& a, const Values& b) const {
    return std::ranges::equal(a, b, [&](ValueId x, ValueId y) {
      const auto found = partners_.find(y);
      return x == (found == partners_.end() ? y : found->second);
    });
  }

  bool pair(const Values& a, const Values& b) {
    return std::ranges::equal(a, b, [&](ValueId x, ValueId y) {
      partners_[y] = x;
      return function_.type_of(x) == function_.type_of(y);
    });
  }

  const Function& function_;
  std::unordered_map<ValueId, ValueId> partners_;
};

}  // namespace

bool are_alike(const Function& function, std::span<const Region> arms) {
  return std::ranges::all_of(arms.subspan(1),
                             [&](const Region& arm) { return Matcher(function).same_ops(arms[0], arm); });
}

Values run_once(Builder& builder, ValueId tag, std::span<const Region> arms, std::span<const Type* const> types) {
  const Function& function = builder.function();
  Cloner copies(function, builder);
  for (std::size_t i = 0; i < arms[0].ops.size(); ++i) {
    const Op& op = function[arms[0].ops[i]];
    copies.clone(op);
    for (const Region& arm : arms.subspan(1)) copies.bind(function[arm.ops[i]].results, copies(op.results));
  }

  Values results;
  for (std::size_t i = 0; i < types.size(); ++i) {
    std::vector<Region> options;
    bool is_one = true, is_tag = builder.type_of(tag) == types[i];
    for (const Region& arm : arms) {
      const ValueId value = copies(arm.yields[i]);
      is_tag = is_tag && builder.known_int(value) == std::ssize(options);
      options.push_back({.yields = {value}});
      is_one = is_one && value == options[0].yields[0] && builder.type_of(value) == types[i];
    }
    if (is_one || is_tag) {
      results.push_back(is_one ? options[0].yields[0] : tag);
    } else {
      results.push_back(
          function[builder.append(Opcode::If, {tag}, types.subspan(i, 1), {}, std::move(options))].results[0]);
    }
  }
  return results;
}

}  // namespace msc::specialize
