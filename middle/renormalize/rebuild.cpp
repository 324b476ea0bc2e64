#include "middle/renormalize/rebuild.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "middle/ir/edit.h"
#include "middle/ir/walk.h"
#include "middle/ops/clone.h"
#include "middle/ops/primitive.h"
#include "middle/renormalize/calls.h"
#include "middle/renormalize/conform.h"
#include "middle/renormalize/invariant_carries.h"
#include "middle/renormalize/tags.h"

namespace msc::renormalize {

using namespace ir;

namespace {

// The function being built, and what is known while a function and the callees inlined into it are copied there.
struct Output {
  const Module& module;
  Builder& builder;
  const RebuildOptions& options;
  std::unordered_map<ValueId, ValueId> known_tags;  // The constant that each open If's condition is in its arm.
  std::unordered_map<const Function*, bool> inlinable;
  bool changed = false;
};

class Rebuilder {
 public:
  Rebuilder(Output& output, const Function& source)
      : output_(output),
        b_(output.builder),
        out_(b_.function()),
        source_(source),
        copies_(source, b_),
        invariant_(invariant_carries(source)) {}

  Values splice(const Region& region, std::span<const ValueId> arguments) {
    copies_.bind(region.arguments, arguments);
    for (const OpId id : region.ops) copy(source_[id]);
    return mapped(region.yields);
  }

 private:
  ValueId mapped(ValueId value) {
    const ValueId copy = copies_(value);
    const auto known = output_.known_tags.find(copy);
    return known == output_.known_tags.end() ? copy : known->second;
  }

  Values mapped(const Values& values) {
    Values copies;
    copies.reserve(values.size());
    for (const ValueId value : values) copies.push_back(mapped(value));
    return copies;
  }

  // Whether a value comes from outside a region, at whose start the function had `count` values.
  bool is_outer(ValueId value, std::size_t count) const {
    return static_cast<std::size_t>(value) < count || is_literal(out_, value);
  }

  void copy(const Op& op) {
    b_.set_location(op.location);
    if (output_.options.erase_markers) {
      if (op.code == Opcode::Custom) return copies_.bind(op.results, splice(op.regions[0], mapped(op.operands)));
      if (primitive(op.code).is(kGradientMarker)) return copies_.bind(op.results[0], mapped(op.operands[0]));
    }
    if (primitive(op.code).is_tensor_primitive()) return copy_primitive(op);
    switch (op.code) {
      case Opcode::If: return copy_if(op);
      case Opcode::Loop: return copy_loop(op);
      case Opcode::Call: return copy_call(op);
      case Opcode::Check:
        if (known_tag(out_, mapped(op.operands[0])) == 1) return;
        [[fallthrough]];
      default: return copy_verbatim(op);
    }
  }

  void copy_primitive(const Op& op) {
    const Values operands = mapped(op.operands);
    const std::optional<ValueId> threaded = thread_tag(b_, op.code, operands);
    const Type* type = source_.type_of(op.results[0]);
    copies_.bind(op.results[0], threaded ? *threaded : b_.apply_or_trap(op.code, operands, op.attributes, type));
  }

  void copy_verbatim(const Op& op) {
    std::vector<Region> regions;
    for (const Region& region : op.regions) {
      b_.open();
      const Values arguments = add_arguments(b_, types_of(source_, region.arguments));
      regions.push_back(b_.close(conform(b_, splice(region, arguments), types_of(source_, region.yields))));
    }
    b_.set_location(op.location);
    const OpId copy = b_.append(op.code, conform(b_, mapped(op.operands), types_of(source_, op.operands)),
                                types_of(source_, op.results), op.attributes, std::move(regions));
    copies_.bind(op.results, out_[copy].results);
  }

  void copy_call(const Op& op) {
    const Function& callee = *callee_of(output_.module, op);
    const auto [entry, added] = output_.inlinable.try_emplace(&callee);
    if (added) entry->second = !callee.no_inline && !is_recursive(output_.module, callee);
    if (!entry->second) return copy_verbatim(op);
    copies_.bind(op.results, Rebuilder(output_, callee).splice(callee.body, mapped(op.operands)));
  }

  // The extents of a value, or none if it has no symbolic one to learn.
  Values extents_if_symbolic(ValueId value, const Type* declared) {
    return declared->is_tensor() && !declared->is_static() ? b_.dims(value) : Values();
  }

  void copy_if(const Op& op) {
    const Branch branch = simplest_branch(b_, mapped(op.operands[0]), op.regions.size());
    if (branch.arms.size() == 1) {
      output_.changed = true;
      return copies_.bind(op.results, splice(op.regions[branch.arms[0]], {}));
    }

    const std::size_t outer_count = out_.values.size();
    std::vector<Region> arms;
    std::vector<std::vector<Values>> extents(op.results.size());  // Of each result, in each arm.
    for (const std::size_t arm : branch.arms) {
      b_.open();
      // An integer tag may also be differentiated, so it is not replaced by a constant.
      if (b_.type_of(branch.tag)->dtype == DType::Bool) output_.known_tags[branch.tag] = b_.boolean(!arms.empty());
      Values yields = conform(b_, splice(op.regions[arm], {}), types_of(source_, op.results));
      for (std::size_t i = 0; i < yields.size(); ++i)
        extents[i].push_back(extents_if_symbolic(yields[i], source_.type_of(op.results[i])));
      arms.push_back(b_.close(std::move(yields)));
    }
    output_.known_tags.erase(branch.tag);
    b_.set_location(op.location);

    std::vector<std::size_t> joined;
    std::vector<std::pair<std::size_t, std::size_t>> twins;  // A result, and the position in `joined` that serves it.
    std::vector<const Type*> types;
    for (std::size_t i = 0; i < op.results.size(); ++i) {
      if (const std::optional<ValueId> value = without_join(branch.tag, arms, i, outer_count)) {
        copies_.bind(op.results[i], *value);
        continue;
      }
      const auto twin = std::ranges::find_if(joined, [&](std::size_t j) { return try_merge(arms, j, i); });
      if (twin != joined.end()) {
        twins.emplace_back(i, twin - joined.begin());
        continue;
      }
      const Type* type = b_.type_of(arms[0].yields[i]);
      for (const Region& arm : arms) type = join(type, b_.type_of(arm.yields[i]));
      joined.push_back(i);
      types.push_back(type);
    }
    for (Region& arm : arms) {
      for (std::size_t k = 0; k < joined.size(); ++k) arm.yields[k] = arm.yields[joined[k]];
      arm.yields.resize(joined.size());
    }

    const Values results = out_[b_.append(Opcode::If, {branch.tag}, types, {}, std::move(arms))].results;
    for (const auto& [i, k] : twins) copies_.bind(op.results[i], results[k]);
    for (std::size_t k = 0; k < joined.size(); ++k) {
      copies_.bind(op.results[joined[k]], results[k]);
      const std::vector<Values>& per_arm = extents[joined[k]];
      for (std::size_t axis = 0; axis < per_arm[0].size(); ++axis) {
        const ValueId extent = per_arm[0][axis];
        if (is_outer(extent, outer_count) &&
            std::ranges::all_of(per_arm, [&](const Values& other) { return other[axis] == extent; }))
          assume_dim(results[k], axis, extent);
      }
    }
  }

  // Makes result `kept` of an If serve `other` too, if they are one tensor in some arm, and one is an undef in the
  // rest. A loop that can leave early yields what it updates for both ways out, and would count two references on each
  // trip.
  bool try_merge(std::vector<Region>& arms, std::size_t kept, std::size_t other) const {
    const Type* type = b_.type_of(arms[0].yields[kept]);
    if (!type->is_tensor() || type->rank() == 0 || !type->is_static()) return false;
    const auto is_undef = [&](ValueId value) { return out_[value].kind == ValueInfo::Kind::Undef; };
    bool is_shared = false;
    for (const Region& arm : arms) {
      const ValueId a = arm.yields[kept], b = arm.yields[other];
      if (b_.type_of(a) != type || b_.type_of(b) != type || (a != b && !is_undef(a) && !is_undef(b))) return false;
      is_shared = is_shared || (a == b && !is_undef(a));
    }
    for (Region& arm : arms)
      if (is_shared && is_undef(arm.yields[kept])) arm.yields[kept] = arm.yields[other];
    return is_shared;
  }

  // Whether the region may update the tensor in place.
  bool takes_over(const Region& region, ValueId tensor) const {
    if (is_literal(out_, tensor) || !b_.type_of(tensor)->is_tensor() || b_.type_of(tensor)->rank() == 0) return false;
    bool takes = false;
    walk(out_, region, [&](OpId, const Op& op) {
      const bool takes_all = op.code == Opcode::Loop || op.code == Opcode::Call;
      const std::size_t taken = takes_all ? op.operands.size() : primitive(op.code).is(kInPlace) ? 1 : 0;
      takes = takes || std::ranges::count(std::span(op.operands).first(taken), tensor) > 0;
    });
    return takes;
  }

  // Result i of an If, if it can be had from values that the arms did not compute.
  std::optional<ValueId> without_join(ValueId tag, const std::vector<Region>& arms, std::size_t i,
                                      std::size_t outer_count) {
    Values defined;
    for (const Region& arm : arms) {
      const ValueId yield = arm.yields[i];
      const Type* type = b_.type_of(yield);
      if (!is_outer(yield, outer_count)) return std::nullopt;
      // Any value may stand for an undef of static shape. Other undefs read as empty, which the program may rely on.
      const bool arbitrary = out_[yield].kind == ValueInfo::Kind::Undef && type->is_tensor() && type->is_static() &&
                             type == b_.type_of(arms[0].yields[i]) && type == b_.type_of(arms.back().yields[i]);
      if (!arbitrary && std::ranges::count(defined, yield) == 0) defined.push_back(yield);
    }
    // To read it after the If would make that arm copy it.
    const auto overwrites = [&](const Region& arm) {
      return arm.yields[i] != defined[0] && takes_over(arm, defined[0]);
    };
    if (defined.size() == 1 && std::ranges::any_of(arms, overwrites)) return std::nullopt;
    if (defined.size() < 2) return defined.empty() ? arms[0].yields[i] : defined[0];
    const Type* type = b_.type_of(defined[0]);
    if (b_.type_of(tag)->dtype != DType::Bool || !type->is_tensor() || type->rank() > 0) return std::nullopt;
    const Values operands{tag, defined[1], defined[0]};
    const std::optional<ValueId> threaded = thread_tag(b_, Opcode::Select, operands);
    return threaded ? *threaded : b_.apply(Opcode::Select, operands);
  }

  void assume_dim(ValueId value, std::size_t axis, ValueId extent) {
    if (b_.type_of(value)->shape[axis] != kSymbolic) return;
    b_.assume_dim(value, axis, extent);
    if (output_.options.known_extents) (*output_.options.known_extents)[{value, axis}] = extent;
  }

  // Assumes that each carry keeps its initial extents, and tries again without those that turn out to change.
  // The changing ones are remembered, so an inner loop does not learn them again on each attempt of an outer one.
  void copy_loop(const Op& op) {
    const Values initial = conform(b_, mapped(op.operands), types_of(source_, op.regions[0].arguments));
    const Builder::Mark start = b_.mark();
    while (!try_copy_loop(op, initial)) b_.rewind(start);
  }

  struct Carry {
    std::size_t position;  // In the source loop.
    ValueId argument;
    Values extents;  // Of its initial value, if it was declared with a symbolic one.
  };

  bool try_copy_loop(const Op& op, const Values& initial) {
    const Region& trip = op.regions[0];
    std::vector<Carry> carries;
    for (std::size_t i = 0; i < initial.size(); ++i) {
      if (invariant_.contains(trip.arguments[i]))
        copies_.bind(trip.arguments[i], initial[i]);
      else
        carries.push_back({i, {}, extents_if_symbolic(initial[i], source_.type_of(trip.arguments[i]))});
    }

    const std::size_t outer_count = out_.values.size();
    b_.open();
    for (Carry& carry : carries) add_carry(carry, trip.arguments[carry.position], initial[carry.position]);
    Exit exit;
    for (const OpId id : trip.ops) {
      if (source_[id].code == Opcode::Test)
        exit = copy_test(source_[id], op, outer_count);
      else
        copy(source_[id]);
    }

    const std::size_t changing_before = changing_extents_.size();
    Values operands;
    Values yields;
    for (const Carry& carry : carries) {
      const ValueId declared = trip.arguments[carry.position];
      operands.push_back(initial[carry.position]);
      yields.push_back(conform(b_, mapped(trip.yields[carry.position]), source_.type_of(declared)));
      for (std::size_t axis = 0; axis < carry.extents.size(); ++axis)
        if (b_.dim(yields.back(), axis) != carry.extents[axis]) changing_extents_.emplace(declared, axis);
    }
    if (changing_extents_.size() != changing_before) return false;

    for (std::size_t k = 0; k < carries.size(); ++k)
      yields[k] = conform(b_, yields[k], b_.type_of(carries[k].argument));
    std::vector<Region> regions;
    regions.push_back(b_.close(std::move(yields)));
    b_.set_location(op.location);
    const OpId loop = b_.append(Opcode::Loop, std::move(operands), types_of(out_, exit.passed), {}, std::move(regions));
    bind_results(op, exit, out_[loop].results, outer_count);
    return true;
  }

  void add_carry(Carry& carry, ValueId declared, ValueId initial) {
    const Type* type = source_.type_of(declared);
    std::vector<std::int64_t> shape = type->shape;
    for (std::size_t axis = 0; axis < carry.extents.size(); ++axis)
      if (!changing_extents_.contains({declared, axis})) shape[axis] = b_.type_of(initial)->shape[axis];
    carry.argument = b_.add_argument(carry.extents.empty() ? type : Type::tensor(type->dtype, shape));
    for (std::size_t axis = 0; axis < carry.extents.size(); ++axis)
      if (!changing_extents_.contains({declared, axis})) assume_dim(carry.argument, axis, carry.extents[axis]);
    copies_.bind(declared, carry.argument);
  }

  // What a loop's Test passes out.
  struct Exit {
    Values results;               // One for each of the source loop's.
    Values passed;                // The distinct ones among them that the loop computes.
    std::vector<Values> extents;  // Of each of `passed`.
  };

  Exit copy_test(const Op& test, const Op& loop, std::size_t outer_count) {
    Exit exit;
    for (std::size_t i = 0; i < loop.results.size(); ++i) {
      const ValueId value = conform(b_, mapped(test.operands[i + 1]), source_.type_of(loop.results[i]));
      exit.results.push_back(value);
      if (is_outer(value, outer_count) || std::ranges::count(exit.passed, value) > 0) continue;
      exit.passed.push_back(value);
      exit.extents.push_back(extents_if_symbolic(value, b_.type_of(value)));
    }
    Values operands{mapped(test.operands[0])};
    operands.insert(operands.end(), exit.passed.begin(), exit.passed.end());
    b_.set_location(test.location);
    b_.append(Opcode::Test, std::move(operands), {});
    return exit;
  }

  void bind_results(const Op& loop, const Exit& exit, const Values& results, std::size_t outer_count) {
    for (std::size_t k = 0; k < results.size(); ++k) {
      for (std::size_t axis = 0; axis < exit.extents[k].size(); ++axis)
        if (is_outer(exit.extents[k][axis], outer_count)) assume_dim(results[k], axis, exit.extents[k][axis]);
    }
    for (std::size_t i = 0; i < loop.results.size(); ++i) {
      const std::size_t k = std::ranges::find(exit.passed, exit.results[i]) - exit.passed.begin();
      copies_.bind(loop.results[i], k < results.size() ? results[k] : exit.results[i]);
    }
  }

  Output& output_;
  Builder& b_;
  const Function& out_;
  const Function& source_;
  Cloner copies_;
  std::unordered_set<ValueId> invariant_;
  std::set<std::pair<ValueId, std::size_t>> changing_extents_;  // A carry of the source, and an axis.
};

}  // namespace

bool rebuild(const Module& module, Function& function, const RebuildOptions& options) {
  Function copy{.name = function.name, .result_types = function.result_types, .no_inline = function.no_inline};
  Builder builder(copy);
  Output output{module, builder, options};
  const Values parameters = add_parameters(builder, types_of(function, function.body.arguments));
  copy.body.yields = conform(builder, Rebuilder(output, function).splice(function.body, parameters), copy.result_types);
  function = std::move(copy);
  return output.changed;
}

}  // namespace msc::renormalize
