#include "middle/grad/transpose.h"

#include <algorithm>
#include <ranges>

#include "middle/grad/emit.h"
#include "middle/grad/provenance.h"
#include "middle/ir/walk.h"
#include "middle/ops/clone.h"
#include "middle/ops/primitive.h"
#include "middle/ops/rules.h"
#include "middle/renormalize/conform.h"

namespace msc::grad {

using namespace ir;
using renormalize::conform;

class Transposer::Context final : public TransposeContext {
 public:
  Context(Transposer& owner, const LinearStep& step, const Op& op, Term dy)
      : TransposeContext(owner.b_, op, dy), owner_(owner), step_(step), op_(op) {}

  bool is_linear(std::size_t i) const override { return step_.operands[i].has_value(); }
  const Type* type(std::size_t i) const override { return builder.type_of(op_.operands[i]); }
  Values extents(std::size_t i) override { return owner_.extents(op_.operands[i]); }
  void add(std::size_t i, Term cotangent) override { owner_.add(step_.operands[i], cotangent, passes_mask(i)); }

  // A discarded element may be NaN or infinite, as in nansum((model - data) ** 2), so a masked zero must stay zero.
  void apply_rule() {
    if (op_.code != Opcode::Mul || !is_masked()) return primitive(op_.code).transpose(*this);
    const std::size_t linear = is_linear(0) ? 0 : 1;
    add(linear, mul0(dy, x(1 - linear)));
  }

  Term x(std::size_t i) override {
    for (std::size_t axis = 0; axis < type(i)->rank(); ++axis)
      if (type(i)->shape[axis] == kSymbolic) builder.assume_dim(op_.operands[i], axis, extents(i)[axis]);
    return {builder, op_.operands[i]};
  }

  Term accumulator(std::size_t i) override { return reshaped(holder_of(op_.operands[i]), op_.operands[i]); }

  void set_accumulator(std::size_t i, Term sum) override {
    const ValueId holder = holder_of(op_.operands[i]);
    owner_.cotangents_[holder] = holder == op_.operands[i] ? sum : emit(Opcode::Reshape, {sum}, owner_.extents(holder));
  }

 private:
  bool is_masked() const { return !owner_.unmasked_.contains(op_.results[0]); }

  bool passes_mask(std::size_t i) const {
    const bool overwrites = op_.code == Opcode::Update || op_.code == Opcode::Scatter;
    if (op_.code == Opcode::Select || (overwrites && i == 0)) return true;
    return is_masked() && primitive(op_.code).role != Role::Product;
  }

  // A reshaped tensor accumulates into the sum of its source, and so does not start from zeros on every trip.
  ValueId holder_of(ValueId tangent) const {
    while (const Op* reshape = owner_.reshape_behind(tangent)) tangent = reshape->operands[0];
    return tangent;
  }

  Term reshaped(ValueId holder, ValueId tangent) {
    const Term sum(builder, owner_.total(holder));
    return holder == tangent ? sum : emit(Opcode::Reshape, {sum}, owner_.extents(tangent));
  }

  Transposer& owner_;
  const LinearStep& step_;
  const Op& op_;
};

// The Reshape, in the region at hand, that made a tangent with no cotangent so far.
const Op* Transposer::reshape_behind(ValueId tangent) const {
  const Op* reshape = producer(f_, tangent, Opcode::Reshape);
  if (!reshape || cotangent(tangent)) return nullptr;
  return std::ranges::binary_search(region_->steps, f_[tangent].op, {}, &LinearStep::op) ? reshape : nullptr;
}

Term Transposer::cotangent(std::optional<ValueId> tangent) const {
  const auto found = tangent ? cotangents_.find(*tangent) : cotangents_.end();
  return found == cotangents_.end() ? Term() : found->second;
}

void Transposer::add(std::optional<ValueId> tangent, Term cotangent, bool is_masked) {
  if (!tangent || !cotangent) return;
  if (!is_masked) unmasked_.insert(*tangent);
  Term& sum = cotangents_[*tangent];
  if (const Type* type = b_.type_of(*tangent); type->is_tensor()) {
    sum = sum + cast(cotangent, type->dtype);
  } else if (!sum || is_literal(f_, sum.value())) {
    sum = cotangent;
  } else if (!is_literal(f_, cotangent.value())) {
    throw OpError{"NotImplementedError", "a stack that is read twice has no gradient", b_.location()};
  }
}

Values Transposer::extents(ValueId value) {
  const auto recorded = linear_.extents.find(value);
  return recorded == linear_.extents.end() ? b_.dims(value) : recorded->second;
}

ValueId Transposer::zeros(const Type* type, ValueId like) {
  return type->is_tensor() ? conform(b_, filled(b_, type->dtype, 0, extents(like)).value(), type) : b_.undef(type);
}

ValueId Transposer::total(ValueId tangent) { return total_as(tangent, b_.type_of(tangent)); }

ValueId Transposer::total_as(ValueId tangent, const Type* type) {
  const Term sum = cotangent(tangent);
  if (!sum) return zeros(type, tangent);
  return type->is_tensor() ? conform(b_, cast(sum, type->dtype).value(), type) : sum.value();
}

void Transposer::run(const LinearRegion& region) {
  const LinearRegion* outer = std::exchange(region_, &region);
  for (const LinearStep& step : region.steps | std::views::reverse) transpose(step);
  region_ = outer;
}

// Control flow is reversed even where its cotangents are zero, since it must pop the tapes that it pushed.
void Transposer::transpose(const LinearStep& step) {
  const Op& op = f_[step.op];
  b_.set_location(op.location);
  switch (op.code) {
    case Opcode::If: return transpose_if(step);
    case Opcode::Loop: return transpose_loop(step);
    case Opcode::Call: return transpose_call(step);
    case Opcode::Custom: return transpose_custom(step);
    case Opcode::Push: return transpose_push(step);
    case Opcode::Pop: return transpose_pop(step);
    default:
      if (const Term dy = cotangent(op.results[0])) Context(*this, step, op, dy).apply_rule();
  }
}

void Transposer::transpose_if(const LinearStep& step) {
  std::vector<Term> before;
  for (const ValueId tangent : step.captured) before.push_back(cotangent(tangent));
  std::vector<Region> arms;
  std::vector<std::vector<Term>> sums;  // Of each captured tangent, in each arm.
  for (const LinearRegion& arm : step.regions) {
    b_.open();
    for (std::size_t i = 0; i < step.results.size(); ++i) add(arm.yields[i], cotangent(step.results[i]));
    run(arm);
    std::vector<Term>& after = sums.emplace_back();
    for (std::size_t k = 0; k < before.size(); ++k)
      after.push_back(std::exchange(cotangents_[step.captured[k]], before[k]));
    arms.push_back(b_.close());
  }

  std::vector<std::size_t> reached;
  Types types;
  for (std::size_t k = 0; k < before.size(); ++k) {
    if (std::ranges::none_of(sums, [&](const std::vector<Term>& after) { return bool(after[k]); })) continue;
    reached.push_back(k);
    types.push_back(b_.type_of(step.captured[k]));
  }
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    b_.reopen(std::move(arms[arm]));
    Values yields;
    for (const std::size_t k : reached) {
      cotangents_[step.captured[k]] = sums[arm][k];
      yields.push_back(total(step.captured[k]));
    }
    arms[arm] = b_.close(std::move(yields));
  }
  b_.set_location(f_[step.op].location);
  const OpId branch = b_.append(Opcode::If, f_[step.op].operands, types, {}, std::move(arms));
  sweeps_.mirrors[step.op] = branch;
  for (std::size_t i = 0; i < reached.size(); ++i) cotangents_[step.captured[reached[i]]] = {b_, f_[branch].results[i]};
}

void Transposer::transpose_loop(const LinearStep& step) {
  const LinearRegion& trip = step.regions[0];
  std::vector<std::size_t> carries;
  for (std::size_t i = 0; i < trip.arguments.size(); ++i)
    if (trip.arguments[i]) carries.push_back(i);
  Values initial{f_[step.op].results.back()};
  Types types;
  for (const std::size_t i : carries) {
    initial.push_back(total(*step.results[i]));
    types.push_back(b_.type_of(*trip.arguments[i]));
  }
  for (const ValueId tangent : step.captured) {
    initial.push_back(total(tangent));
    types.push_back(b_.type_of(tangent));
  }
  const auto set_accumulators = [&](const Values& values) {
    for (std::size_t k = 0; k < step.captured.size(); ++k)
      cotangents_[step.captured[k]] = {b_, values[carries.size() + k]};
  };

  b_.open();
  const ValueId remaining = b_.add_argument(Type::scalar(DType::I64));
  const Values arguments = add_arguments(b_, types);
  append_test(b_, b_.apply(Opcode::Lt, {b_.index(0), remaining}), arguments);
  set_accumulators(arguments);
  for (std::size_t k = 0; k < carries.size(); ++k) add(trip.yields[carries[k]], {b_, arguments[k]});
  run(trip);
  b_.set_location(reversed(f_[step.op].location));
  Values next{b_.apply(Opcode::Sub, {remaining, b_.index(1)})};
  for (const std::size_t i : carries) next.push_back(total(*trip.arguments[i]));
  for (const ValueId tangent : step.captured) next.push_back(total(tangent));
  Region region = b_.close(std::move(next));

  const OpId loop = b_.append(Opcode::Loop, std::move(initial), types, {}, {region});
  sweeps_.mirrors[step.op] = loop;
  set_accumulators(f_[loop].results);
  for (std::size_t k = 0; k < carries.size(); ++k) add(step.operands[carries[k]], {b_, f_[loop].results[k]});
}

void Transposer::transpose_call(const LinearStep& step) {
  const Op& call = f_[step.op];
  const Callee& callee = *step.callee;
  const Values& parameters = callee.source.body.arguments;
  Values operands;
  for (const std::optional<ValueId> result : step.results)
    if (result) operands.push_back(total(*result));

  std::vector<std::size_t> active;
  Types types;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (!activity_.is_active(callee.source, parameters[i])) continue;
    active.push_back(i);
    const Type* type = types.emplace_back(activity_.cotangent_type(callee.source, parameters[i]));
    if (!callee.invariant[i]) continue;
    const bool passes_sum = step.operands[i] && b_.type_of(*step.operands[i])->dtype == type->dtype;
    operands.push_back(passes_sum ? total_as(*step.operands[i], type) : zeros(type, call.operands[i]));
    if (passes_sum) cotangents_.erase(*step.operands[i]);
  }
  for (std::size_t i = 0; i < parameters.size(); ++i)
    if (callee.invariant[i]) operands.push_back(call.operands[i]);

  const OpId mirror = b_.append(Opcode::Call, std::move(operands), types, {.name = callee.backward.name});
  sweeps_.mirrors[step.op] = mirror;
  for (std::size_t k = 0; k < active.size(); ++k) add(step.operands[active[k]], {b_, f_[mirror].results[k]});
}

void Transposer::transpose_custom(const LinearStep& step) {
  if (std::ranges::none_of(step.results, [&](std::optional<ValueId> y) { return bool(cotangent(y)); })) return;
  const Op& custom = f_[step.op];
  Values arguments = joined({custom.operands, custom.results});
  for (std::size_t i = 0; i < custom.results.size(); ++i)
    arguments.push_back(total_as(*step.results[i], b_.type_of(custom.results[i])));
  const Values gradients = Cloner(f_, b_).splice(custom.regions[1], arguments);
  for (std::size_t i = 0; i < gradients.size(); ++i) add(step.operands[i], {b_, gradients[i]});
}

void Transposer::transpose_push(const LinearStep& step) {
  const Term stack = cotangent(step.results[0]);
  if (!stack) return;
  const Values popped = results_of(b_, Opcode::Pop, {stack.value()}, {stack.type(), stack.type()->element});
  add(step.operands[0], {b_, popped[0]});
  add(step.operands[1], {b_, popped[1]});
}

void Transposer::transpose_pop(const LinearStep& step) {
  const Type* type = b_.type_of(*step.results[0]);
  Values operands{total(*step.results[0]), total_as(*step.results[1], type->element)};
  add(step.operands[0], {b_, results_of(b_, Opcode::Push, std::move(operands), {type})[0]});
}

}  // namespace msc::grad
