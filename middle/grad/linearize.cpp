#include "middle/grad/linearize.h"

#include <algorithm>

#include "middle/grad/emit.h"
#include "middle/grad/provenance.h"
#include "middle/ir/walk.h"
#include "middle/ops/clone.h"
#include "middle/ops/primitive.h"
#include "middle/ops/rules.h"
#include "middle/renormalize/conform.h"
#include "support/bug.h"

namespace msc::grad {

using namespace ir;
using renormalize::conform;

namespace {

class Linearizer {
 public:
  Linearizer(const Function& source, const renormalize::KnownExtents& known_extents, const Activity& activity,
             Callees& callees, Builder& builder, Sweeps& sweeps)
      : source_(source),
        known_extents_(known_extents),
        activity_(activity),
        callees_(callees),
        b_(builder),
        f_(builder.function()),
        sweeps_(sweeps),
        copies_(source, builder) {}

  LinearFunction run() {
    const Region& body = source_.body;
    open(result_.body, body);
    for (const OpId id : body.ops) linearize(source_[id]);
    result_.body.yields = tangents_for(body.yields, source_, body.yields);
    sweeps_.forward = close(conform(b_, copies_(body.yields), source_.result_types));
    return std::move(result_);
  }

 private:
  void open(LinearRegion& linear, const Region& region) {
    open_.push_back(&linear);
    b_.open();
    bind(region.arguments, add_arguments(b_, types_of(source_, region.arguments)));
    linear.arguments = placeholders_for(region.arguments);
  }

  Region close(Values yields) {
    open_.pop_back();
    Region region = b_.close(std::move(yields));
    std::erase_if(region.ops, [&](OpId id) { return !f_[id].results.empty() && is_tangent(f_[id].results[0]); });
    return region;
  }

  bool is_tangent(ValueId value) const { return result_.tangents.contains(value); }

  void bind(const Values& values, const Values& copies) {
    copies_.bind(values, std::span(copies).first(values.size()));
    for (std::size_t i = 0; i < values.size(); ++i) assume_known_extents(values[i], copies[i]);
  }

  void assume_known_extents(ValueId value, ValueId copy) {
    for (std::size_t axis = 0; axis < source_.type_of(value)->rank(); ++axis)
      if (const auto known = known_extents_.find({value, axis}); known != known_extents_.end())
        b_.assume_dim(copy, axis, copies_(known->second));
  }

  void record_extents(ValueId value) {
    if (b_.type_of(value)->is_tensor() && !b_.type_of(value)->is_static()) result_.extents[value] = b_.dims(value);
  }

  ValueId placeholder(const Type* type, const Values& extents) {
    const ValueId tangent = new_argument(f_, type);
    result_.tangents.insert(tangent);
    for (std::size_t axis = 0; axis < extents.size(); ++axis)
      if (type->shape[axis] == kSymbolic) b_.assume_dim(tangent, axis, extents[axis]);
    record_extents(tangent);
    return tangent;
  }

  // A placeholder for the tangent of `value`. Its dtype is that of the cotangent of `slot`, a value of `owner`.
  ValueId placeholder_for(ValueId value, const Function& owner, ValueId slot) {
    const Type* type = activity_.cotangent_type(owner, slot);
    if (type->is_tensor()) type = Type::tensor(type->dtype, source_.type_of(value)->shape);
    const ValueId tangent = placeholder(type, b_.dims(copies_(value)));
    return tangents_[value] = tangent;
  }

  Tangents placeholders_for(const Values& values) {
    Tangents tangents(values.size());
    for (std::size_t i = 0; i < values.size(); ++i)
      if (activity_.is_active(source_, values[i])) tangents[i] = placeholder_for(values[i], source_, values[i]);
    return tangents;
  }

  std::optional<ValueId> tangent_of(ValueId value) const {
    const auto found = tangents_.find(value);
    return found == tangents_.end() ? std::nullopt : std::optional(found->second);
  }

  // Each value is copied to a slot: a carry, a result or a parameter of `owner`. Only active slots take a tangent.
  Tangents tangents_for(const Values& values, const Function& owner, const Values& slots) const {
    Tangents tangents(values.size());
    for (std::size_t i = 0; i < values.size(); ++i)
      if (activity_.is_active(owner, slots[i])) tangents[i] = tangent_of(values[i]);
    return tangents;
  }

  void linearize(const Op& op) {
    b_.set_location(op.location);
    if (!activity_.is_active(source_, op)) {
      copies_.clone(op);
      for (const ValueId result : op.results) assume_known_extents(result, copies_(result));
    } else if (primitive(op.code).is_tensor_primitive()) {
      linearize_primitive(op);
    } else {
      LinearStep step = linearize_structure(op);
      open_.back()->steps.push_back(std::move(step));
    }
  }

  LinearStep linearize_structure(const Op& op) {
    switch (op.code) {
      case Opcode::If: return linearize_if(op);
      case Opcode::Loop: return linearize_loop(op);
      case Opcode::Call: return linearize_call(op);
      case Opcode::Push:
      case Opcode::Pop:
      case Opcode::Custom: return linearize_opaque(op);
      case Opcode::Draw: refuse_draw(op);
      case Opcode::HostCall: refuse_host_call(op);
      default: bug("reverse mode met " + std::string(name_of(op.code)));
    }
  }

  void linearize_primitive(const Op& op) {
    copies_.clone(op);
    b_.set_location(differentiated(op.location));
    const std::size_t first_new = f_.ops.size();
    const Term tangent = apply_rule(op);
    for (std::size_t i = first_new, end = f_.ops.size(); i < end; ++i) assign_to_part(static_cast<OpId>(i));
    if (tangent && is_tangent(tangent.value())) tangents_[op.results[0]] = tangent.value();
  }

  // An integer whose cotangent is a float is differentiated as that float.
  Term apply_rule(const Op& op) {
    const DType dtype = activity_.cotangent_type(source_, op.results[0])->dtype;
    const Term y(b_, copies_(op.results[0]));
    Values operands = copies_(op.operands);
    std::vector<Term> tangents(operands.size());
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (!passes_tangent(source_, op, i)) continue;
      if (const std::optional<ValueId> tangent = tangent_of(op.operands[i])) tangents[i] = cast({b_, *tangent}, dtype);
      if (dtype != y.dtype()) operands[i] = cast({b_, operands[i]}, dtype).value();
    }
    if (op.code == Opcode::Cast || std::ranges::none_of(tangents, &Term::operator bool)) return tangents[0];
    return apply_jvp({b_, op.code, op.attributes, operands, tangents, cast(y, dtype)});
  }

  // An operation that a rule has emitted is a linear step if it reads a tangent, and otherwise a coefficient.
  void assign_to_part(OpId id) {
    const Op& op = f_[id];
    if (std::ranges::none_of(op.operands, [&](ValueId operand) { return is_tangent(operand); })) {
      sweeps_.coefficients.insert(op.results[0]);
      return;
    }
    if (!primitive(op.code).transpose) bug("a tangent passed through " + std::string(name_of(op.code)));
    result_.tangents.insert(op.results[0]);
    record_extents(op.results[0]);
    LinearStep& step = open_.back()->steps.emplace_back(LinearStep{id});
    for (const ValueId operand : op.operands) {
      step.operands.push_back(is_tangent(operand) ? std::optional(operand) : std::nullopt);
      if (!is_tangent(operand)) record_extents(operand);
    }
  }

  // Lists the tangents that the step's regions read from outside, where values have ids below `count`.
  static void find_captured(LinearStep& step, std::size_t count) {
    std::unordered_set<ValueId> seen;
    const auto note = [&](std::optional<ValueId> tangent) {
      if (tangent && static_cast<std::size_t>(*tangent) < count && seen.insert(*tangent).second)
        step.captured.push_back(*tangent);
    };
    for (const LinearRegion& region : step.regions) {
      for (const LinearStep& inner : region.steps) {
        std::ranges::for_each(inner.operands, note);
        std::ranges::for_each(inner.captured, note);
      }
      std::ranges::for_each(region.yields, note);
    }
  }

  LinearStep linearize_if(const Op& op) {
    const std::size_t outer_count = f_.values.size();
    const Types types = types_of(source_, op.results);
    LinearStep step{.regions = std::vector<LinearRegion>(op.regions.size())};
    std::vector<Region> arms;
    for (const Region& arm : op.regions) {
      LinearRegion& linear = step.regions[arms.size()];
      open(linear, arm);
      for (const OpId id : arm.ops) linearize(source_[id]);
      linear.yields = tangents_for(arm.yields, source_, op.results);
      arms.push_back(close(conform(b_, copies_(arm.yields), types)));
    }
    b_.set_location(op.location);
    step.op = b_.append(Opcode::If, copies_(op.operands), types, {}, std::move(arms));
    bind(op.results, f_[step.op].results);
    step.results = placeholders_for(op.results);
    find_captured(step, outer_count);
    return step;
  }

  LinearStep linearize_loop(const Op& op) {
    const Region& trip = op.regions[0];
    const Op& test = renormalize::test_of(source_, op);
    const Types carry_types = types_of(source_, trip.arguments);
    Values initial = conform(b_, copies_(op.operands), carry_types);
    initial.push_back(b_.index(0));
    const std::size_t outer_count = f_.values.size();
    LinearStep step{.operands = tangents_for(op.operands, source_, trip.arguments), .regions = {{}}};

    LinearRegion& linear = step.regions[0];
    open(linear, trip);
    const ValueId counter = b_.add_argument(Type::scalar(DType::I64));
    Values passed;
    for (const OpId id : trip.ops) {
      if (&source_[id] != &test) {
        linearize(source_[id]);
        continue;
      }
      passed = conform(b_, copies_(part(test.operands, 1)), types_of(source_, op.results));
      extend(passed, changing_extents(linear.arguments, outer_count));
      passed.push_back(counter);
      append_test(b_, copies_(test.operands[0]), passed);
    }
    linear.yields = tangents_for(trip.yields, source_, trip.arguments);
    Values next = conform(b_, copies_(trip.yields), carry_types);
    next.push_back(b_.apply(Opcode::Add, {counter, b_.index(1)}));
    Region region = close(std::move(next));

    b_.set_location(op.location);
    step.op = b_.append(Opcode::Loop, std::move(initial), types_of(f_, passed), {}, {region});
    bind(op.results, f_[step.op].results);
    for (const std::optional<ValueId> carry : linear.arguments)
      step.results.push_back(carry ? std::optional(at_exit(*carry, passed, f_[step.op].results)) : std::nullopt);
    for (std::size_t i = 0; i < op.results.size(); ++i) {
      if (!activity_.is_active(source_, op.results[i])) continue;
      const std::size_t carry = std::ranges::find(trip.arguments, test.operands[i + 1]) - trip.arguments.begin();
      tangents_[op.results[i]] = step.results.at(carry).value();
    }
    find_captured(step, outer_count);
    return step;
  }

  // The extents of active carries that differ between trips. The loop passes them out, to size the last cotangents.
  Values changing_extents(const Tangents& carries, std::size_t outer_count) const {
    Values changing;
    for (const std::optional<ValueId> carry : carries) {
      if (!carry || !result_.extents.contains(*carry)) continue;
      for (const ValueId extent : result_.extents.at(*carry))
        if (static_cast<std::size_t>(extent) >= outer_count && !is_literal(f_, extent)) changing.push_back(extent);
    }
    return changing;
  }

  ValueId at_exit(ValueId carry, const Values& passed, const Values& results) {
    Values extents = result_.extents.contains(carry) ? result_.extents.at(carry) : Values();
    for (ValueId& extent : extents)
      if (const auto found = std::ranges::find(passed, extent); found != passed.end())
        extent = results[found - passed.begin()];
    return placeholder(b_.type_of(carry), extents);
  }

  LinearStep linearize_call(const Op& op) {
    const Callee& callee = callees_.of(op);
    const Region& body = callee.source.body;
    LinearStep step{.operands = tangents_for(op.operands, callee.source, body.arguments), .callee = &callee};
    Values operands = conform(b_, copies_(op.operands), types_of(callee.source, body.arguments));
    for (const ValueId operand : operands) record_extents(operand);
    step.op = b_.append(Opcode::Call, std::move(operands), callee.source.result_types, {.name = callee.forward.name});
    bind(op.results, f_[step.op].results);
    step.results.resize(op.results.size());
    for (std::size_t i = 0; i < op.results.size(); ++i)
      if (activity_.is_active(callee.source, body.yields[i]))
        step.results[i] = placeholder_for(op.results[i], callee.source, body.yields[i]);
    return step;
  }

  LinearStep linearize_opaque(const Op& op) {
    copies_.clone(op);
    LinearStep step{.op = static_cast<OpId>(f_.ops.size() - 1)};
    for (const ValueId operand : op.operands) step.operands.push_back(tangent_of(operand));
    for (const ValueId result : op.results) step.results.emplace_back(placeholder_for(result, source_, result));
    return step;
  }

  const Function& source_;
  const renormalize::KnownExtents& known_extents_;
  const Activity& activity_;
  Callees& callees_;
  Builder& b_;
  Function& f_;
  Sweeps& sweeps_;
  Cloner copies_;
  std::unordered_map<ValueId, ValueId> tangents_;  // By value of the source.
  std::vector<LinearRegion*> open_;
  LinearFunction result_;
};

}  // namespace

LinearFunction linearize(const Function& source, const renormalize::KnownExtents& known_extents,
                         const Activity& activity, Callees& callees, Builder& builder, Sweeps& sweeps) {
  return Linearizer(source, known_extents, activity, callees, builder, sweeps).run();
}

}  // namespace msc::grad
