#include "middle/grad/taylor.h"

#include <algorithm>
#include <map>
#include <set>

#include "middle/grad/emit.h"
#include "middle/grad/provenance.h"
#include "middle/grad/rule_map.h"
#include "middle/grad/series.h"
#include "middle/ir/walk.h"
#include "middle/ops/clone.h"
#include "middle/ops/primitive.h"
#include "middle/renormalize/conform.h"
#include "support/bug.h"

namespace msc::grad {

using namespace ir;
using renormalize::conform;

namespace {

// The orders that those asked for depend on, each after the ones below it. Zero is left out.
std::vector<Order> orders_needed(const Derivatives& request) {
  std::set<Order> orders;
  std::vector<Order> pending;
  for (const Derivatives::Result& result : request.results) pending.push_back(result.order);
  while (!pending.empty()) {
    const Order order = pending.back();
    pending.pop_back();
    if (order == 0 || !orders.insert(order).second) continue;
    for (std::size_t d = 0; d < kMaxDirections; ++d)
      if (times_along(order, d) > 0) pending.push_back(order - once_along(d));
  }
  return {orders.begin(), orders.end()};
}

// What the expansions of a function and of its callees share.
struct Expansion {
  Module& module;
  Activity activity;
  std::vector<Order> orders;
  std::size_t direction_count;
  std::unordered_map<const Function*, const Function*> derived;
};

// Where a value crosses into a region or a function it is "spread": followed by its derivatives. Which ones is
// decided by the value of the source that receives it, its `slot`.
class Propagator {
 public:
  Propagator(Expansion& expansion, const Function& source, Builder& builder)
      : expansion_(expansion), source_(source), b_(builder), copies_(source, builder), series_(builder) {}

  Values run_root(const Derivatives& request) {
    copies_.bind(source_.body.arguments, request.inputs);
    for (std::size_t d = 0; d < request.directions.size(); ++d)
      for (std::size_t i = 0; i < request.inputs.size(); ++i)
        if (const std::optional<ValueId> seed = request.directions[d][i]) series_.link(request.inputs[i], d, *seed);
    propagate(source_.body);
    Values results;
    for (const auto [output, order] : request.results)
      results.push_back(derivative(copies_(source_.body.yields[output]), order));
    return results;
  }

  void run_callee() {
    bind(source_.body.arguments, add_parameters(b_, spread_types(source_, source_.body.arguments)));
    Types results;
    for (std::size_t i = 0; i < source_.result_types.size(); ++i)
      results.insert(results.end(), 1 + orders_of(source_, source_.body.yields[i]).size(), source_.result_types[i]);
    b_.function().result_types = results;  // A recursive call needs them.
    propagate(source_.body);
    finish_as(b_, spread(source_.body.yields, source_, source_.body.yields), results);
  }

 private:
  std::vector<Order> orders_of(const Function& function, ValueId slot) const {
    std::vector<Order> orders;
    if (!expansion_.activity.is_active(function, slot)) return orders;
    const Directions varied = expansion_.activity.varies_along(function, slot);
    for (const Order order : expansion_.orders)
      if ((directions_in(order) & ~varied) == 0) orders.push_back(order);
    return orders;
  }

  ValueId derivative(ValueId value, Order order) { return dense(b_, series_.derivative(value, order), value); }

  Types spread_types(const Function& owner, const Values& slots) const {
    Types types;
    for (const ValueId slot : slots) types.insert(types.end(), 1 + orders_of(owner, slot).size(), owner.type_of(slot));
    return types;
  }

  Values spread(std::span<const ValueId> values, const Function& owner, const Values& slots) {
    Values flat;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const ValueId value = copies_(values[i]);
      flat.push_back(value);
      for (const Order order : orders_of(owner, slots[i])) flat.push_back(derivative(value, order));
    }
    return conform(b_, std::move(flat), spread_types(owner, slots));
  }

  void bind(const Values& values, const Values& flat) { bind(values, flat, source_, values); }

  void bind(const Values& values, const Values& flat, const Function& owner, const Values& slots) {
    auto next = flat.begin();
    for (std::size_t i = 0; i < values.size(); ++i) {
      std::map<Order, ValueId> family{{0, *next++}};
      for (const Order order : orders_of(owner, slots[i])) family[order] = *next++;
      bind_family(values[i], family);
    }
  }

  // A family is a value, at order 0, and its derivatives.
  void bind_family(ValueId source, const std::map<Order, ValueId>& family) {
    const ValueId value = family.at(0);
    copies_.bind(source, value);
    const Type* type = b_.type_of(value);
    for (const auto& [order, member] : family) {
      for (std::size_t d = 0; d < expansion_.direction_count; ++d)
        if (times_along(order, d) > 0) series_.link(family.at(order - once_along(d)), d, member);
      for (std::size_t axis = 0; order != 0 && axis < type->rank(); ++axis)
        if (type->shape[axis] == kSymbolic) b_.assume_dim(member, axis, b_.dim(value, axis));
    }
  }

  void propagate(const Region& region, const Op* loop = nullptr) {
    for (const OpId id : region.ops) {
      const Op& op = source_[id];
      b_.set_location(op.location);
      if (op.code == Opcode::Test) {
        const ValueId go_on = copies_(op.operands[0]);
        append_test(b_, go_on, spread(std::span(op.operands).subspan(1), source_, loop->results));
      } else if (primitive(op.code).is_tensor_primitive()) {
        propagate_primitive(op);
      } else if (expansion_.activity.is_active(source_, op)) {
        propagate_active(op);
      } else {
        copies_.clone(op);
      }
    }
  }

  void propagate_primitive(const Op& op) {
    copies_.clone(op);
    const ValueId value = copies_(op.results[0]);
    series_.restrict(value, expansion_.activity.varies_along(source_, op.results[0]));
    for (const Order order : orders_of(source_, op.results[0])) {
      b_.set_location(differentiated(op.location, total_of(order)));
      series_.derivative(value, order);
    }
  }

  void propagate_active(const Op& op) {
    switch (op.code) {
      case Opcode::If:
      case Opcode::Loop: return propagate_control(op);
      case Opcode::Call: return propagate_call(op);
      case Opcode::Push:
      case Opcode::Pop: return propagate_stack(op);
      case Opcode::Custom: return propagate_custom(op);
      case Opcode::Jvp: return merge(op);
      case Opcode::Draw: refuse_draw(op);
      case Opcode::HostCall: refuse_host_call(op);
      default: bug("forward mode met " + std::string(name_of(op.code)));
    }
  }

  void propagate_control(const Op& op) {
    const bool is_loop = op.code == Opcode::Loop;
    Values operands = is_loop ? spread(op.operands, source_, op.regions[0].arguments) : copies_(op.operands);
    std::vector<Region> regions;
    for (const Region& region : op.regions) {
      const std::size_t mark = series_.mark();
      b_.open();
      bind(region.arguments, add_arguments(b_, spread_types(source_, region.arguments)));
      propagate(region, &op);
      regions.push_back(b_.close(spread(region.yields, source_, is_loop ? region.arguments : op.results)));
      series_.forget_since(mark);
    }
    b_.set_location(op.location);
    const Types types = spread_types(source_, op.results);
    bind(op.results, results_of(b_, op.code, std::move(operands), types, {}, std::move(regions)));
  }

  void propagate_call(const Op& op) {
    const Function& callee = callee_in(expansion_.module, op);
    if (!expansion_.derived.contains(&callee)) {
      Function& derived = add_function(expansion_.module, callee.name, {.no_inline = callee.no_inline});
      expansion_.derived[&callee] = &derived;
      Builder builder(derived);
      Propagator(expansion_, callee, builder).run_callee();
    }
    const Function& derived = *expansion_.derived.at(&callee);
    const Values results = results_of(b_, Opcode::Call, spread(op.operands, callee, callee.body.arguments),
                                      derived.result_types, {.name = derived.name});
    bind(op.results, results, callee, callee.body.yields);
  }

  // Each derivative has a stack of its own, which moves in step.
  void propagate_stack(const Op& op) {
    std::vector<Order> orders{0};
    extend(orders, orders_of(source_, op.code == Opcode::Push ? op.results[0] : op.operands[0]));
    std::vector<std::map<Order, ValueId>> families(op.results.size());
    for (const Order order : orders) {
      Values operands;
      for (const ValueId operand : op.operands)
        operands.push_back(conform(b_, derivative(copies_(operand), order), source_.type_of(operand)));
      const Values results = results_of(b_, op.code, std::move(operands), types_of(source_, op.results));
      for (std::size_t i = 0; i < results.size(); ++i) families[i][order] = results[i];
    }
    for (std::size_t i = 0; i < families.size(); ++i) bind_family(op.results[i], families[i]);
  }

  Terms apply_rule(const Op& custom, const Terms& direction) {
    const Region& rule = custom.regions[1];
    Values arguments = joined({custom.operands, custom.results});
    for (std::size_t i = 0; i < direction.size(); ++i) arguments.push_back(dense(b_, direction[i], custom.operands[i]));
    arguments = conform(b_, std::move(arguments), types_of(b_.function(), rule.arguments));
    Terms tangents;
    for (const ValueId tangent : Cloner(b_.function(), b_).splice(rule, arguments)) tangents.emplace_back(b_, tangent);
    return tangents;
  }

  // Only first orders come here, because Jvps around a Custom are not merged.
  void propagate_custom(const Op& op) {
    copies_.clone(op);
    const Op& copy = b_.function().ops.back();
    const auto active_among = [&](const Values& values) {
      Positions positions;
      for (std::size_t i = 0; i < values.size(); ++i)
        if (expansion_.activity.is_active(source_, values[i])) positions.push_back(i);
      return positions;
    };
    const Positions inputs = active_among(op.operands);
    const Positions outputs = active_among(op.results);
    if (inputs.empty()) return;
    std::vector<Terms> directions;
    for (const Order order : expansion_.orders) {
      Terms& direction = directions.emplace_back(op.operands.size());
      for (const std::size_t i : inputs) direction[i] = series_.derivative(copy.operands[i], order);
    }
    std::vector<Terms> tangents;
    if (op.attributes.purpose == Purpose::Tangent) {
      for (const Terms& direction : directions) tangents.push_back(apply_rule(copy, direction));
    } else {
      tangents =
          RuleMap(expansion_.module, b_.function(), copy, inputs, outputs).tangents(expansion_.module, b_, directions);
    }
    for (std::size_t d = 0; d < tangents.size(); ++d)
      for (const std::size_t j : outputs)
        if (const Term tangent = tangents[d][j])
          series_.link(copy.results[j], std::countr_zero(expansion_.orders[d]) / 8, tangent.value());
  }

  // Differentiates an inner Jvp by asking it for more. An outer direction whose seeds equal those of an inner direction
  // raises the order along that one. Any other becomes a new inner direction.
  void merge(const Op& op) {
    Op mapped = op;
    mapped.operands = copies_(op.operands);
    Derivatives request = Derivatives::of(mapped);
    std::vector<Order> steps(expansion_.direction_count);
    for (std::size_t d = 0; d < steps.size(); ++d) {
      Derivatives::Direction direction(request.inputs.size());
      for (std::size_t i = 0; i < direction.size(); ++i)
        if (const Term seed = series_.derivative(request.inputs[i], once_along(d))) direction[i] = seed.value();
      const std::size_t position = std::ranges::find(request.directions, direction) - request.directions.begin();
      if (position == request.directions.size()) request.directions.push_back(std::move(direction));
      steps[d] = once_along(position);
    }

    std::vector<std::map<Order, std::size_t>> positions(op.results.size());
    for (std::size_t i = 0; i < op.results.size(); ++i) {
      positions[i][0] = i;
      for (const Order order : orders_of(source_, op.results[i])) {
        Derivatives::Result wanted = request.results[i];
        for (std::size_t d = 0; d < steps.size(); ++d) wanted.order += times_along(order, d) * steps[d];
        positions[i][order] = std::ranges::find(request.results, wanted) - request.results.begin();
        if (positions[i][order] == request.results.size()) request.results.push_back(wanted);
      }
    }
    const Values results = request.append(b_, callee_in(expansion_.module, op));
    for (std::size_t i = 0; i < op.results.size(); ++i) {
      std::map<Order, ValueId> family;
      for (const auto& [order, position] : positions[i]) family[order] = results[position];
      bind_family(op.results[i], family);
    }
  }

  Expansion& expansion_;
  const Function& source_;
  Builder& b_;
  Cloner copies_;
  Series series_;
};

// A constant seed is copied in, where it folds and can be seen to equal an inner seed.
std::optional<ValueId> constant_seed(const Function& caller, ValueId seed, Builder& builder, ValueId input) {
  const Op* broadcast = producer(caller, seed, Opcode::Broadcast);
  const Tensor& constant = caller[broadcast ? broadcast->operands[0] : seed].constant;
  if (!constant) return std::nullopt;
  return emit(Opcode::Broadcast, {Term(builder, builder.constant(constant))}, builder.dims(input)).value();
}

std::size_t highest_order(const Derivatives& request) {
  std::size_t highest = 0;
  for (const Derivatives::Result& result : request.results) highest = std::max(highest, total_of(result.order));
  return highest;
}

}  // namespace

Function& expand_derivatives(Module& module, const Function& caller, const Op& op) {
  const Function& callee = callee_in(module, op);
  const Derivatives outer = Derivatives::of(op);
  const ActivitySeeds seeds = ActivitySeeds::of(outer, callee);
  Expansion expansion{module, Activity(module, callee, seeds), orders_needed(outer), outer.directions.size()};

  Function& result = add_function(module, callee.name);
  Builder builder(result);
  builder.set_location(op.location);
  Types types = types_of(callee, callee.body.arguments);
  extend(types, types_of(caller, part(op.operands, types.size())));
  Op inside = op;
  inside.operands = add_parameters(builder, types);
  Derivatives request = Derivatives::of(inside);

  // A value that is passed several times is read through one parameter, so that equal seeds are seen to be equal.
  // An input that is differentiated keeps a parameter of its own.
  Substitution constants;
  for (std::size_t i = 0; i < request.inputs.size(); ++i) {
    if (seeds.parameters[i] != 0) continue;
    const ValueId same = constants.try_emplace(outer.inputs[i], request.inputs[i]).first->second;
    if (builder.type_of(same) == types[i]) request.inputs[i] = same;
  }
  for (std::size_t d = 0; d < request.directions.size(); ++d) {
    for (std::size_t i = 0; i < request.inputs.size(); ++i) {
      std::optional<ValueId>& seed = request.directions[d][i];
      if (!seed) continue;
      const ValueId passed = *outer.directions[d][i];
      const std::optional<ValueId> constant = constant_seed(caller, passed, builder, request.inputs[i]);
      seed = conform(builder, constant ? *constant : constants.try_emplace(passed, *seed).first->second, types[i]);
      if (builder.known_splat(*seed) == 0) seed.reset();
    }
  }
  finish_as(builder, Propagator(expansion, callee, builder).run_root(request), types_of(caller, op.results));
  return result;
}

bool can_merge(const Derivatives& outer, const Activity& activity, const Function& function, const Op& inner) {
  if (inner.code != Opcode::Jvp) return false;
  const Derivatives request = Derivatives::of(inner);
  if (request.directions.size() + outer.directions.size() > kMaxDirections) return false;
  if (highest_order(request) + highest_order(outer) > kMaxOrder) return false;
  for (std::size_t i = 0; i < inner.operands.size(); ++i) {
    if (activity.varies_along(function, inner.operands[i]) == 0) continue;
    if (i >= request.inputs.size() || std::ranges::count(function.body.arguments, inner.operands[i]) == 0) return false;
  }
  return true;
}

}  // namespace msc::grad
