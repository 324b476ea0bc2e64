#include "middle/grad/rule_map.h"

#include <algorithm>
#include <numeric>

#include "middle/grad/activity.h"
#include "middle/grad/emit.h"
#include "middle/ir/walk.h"
#include "middle/ops/clone.h"
#include "middle/ops/silence.h"
#include "middle/renormalize/calls.h"
#include "middle/renormalize/conform.h"
#include "middle/renormalize/renormalize.h"

namespace msc::grad {

using namespace ir;
using renormalize::conform;

namespace {

// Silences the function, and makes it call silent copies of its callees.
void silence_calls(Module& module, Function& function, std::unordered_map<std::string, std::string>& copies) {
  silence(function, function.body);
  for (const OpId id : find_ops(function, [](const Op& op) { return op.code == Opcode::Call; })) {
    std::string& name = function[id].attributes.name;
    const Function& callee = callee_in(module, function[id]);
    if (!renormalize::may_run(module, callee, renormalize::is_visible)) continue;
    if (!copies.contains(name)) {
      Function& copy = add_function(module, name, callee);
      copies[name] = copy.name;
      silence_calls(module, copy, copies);
    }
    name = copies[name];
  }
}

Term total(Term x) {
  std::vector<std::int64_t> axes(x.rank());
  std::iota(axes.begin(), axes.end(), 0);
  return emit(Opcode::Reshape, {emit(Opcode::Sum, {x}, {}, {.ints = axes})});
}

// Each element's position in `x`, flattened.
Term positions_in(Term x) {
  Builder& b = x.builder();
  return emit(Opcode::Reshape, {Term(b, b.apply(Opcode::Iota, {element_count(x)}))}, x.extents());
}

Term magnitude(Term x) { return emit(Opcode::Abs, {x}); }

Term largest_magnitude(Term x) {
  Builder& b = x.builder();
  const ValueId size = element_count(x);
  const Term flat = emit(Opcode::Reshape, {cast(magnitude(x), DType::F64)}, {&size, 1});
  const ValueId zero = b.constant(Tensor::zeros(DType::F64, Extents{1}));  // For a tensor with no elements.
  const Term padded(b, b.apply(Opcode::Concat, {flat.value(), zero}, {.ints = {0}}));
  return emit(Opcode::Reshape, {emit(Opcode::ReduceMax, {padded}, {}, {.ints = {0}})});
}

}  // namespace

Function& outline_silently(Module& module, const Function& source, const Region& region, const Values& captured,
                           const Values& yields) {
  Function& function = outline_region(module, source, region, captured, yields);
  std::unordered_map<std::string, std::string> copies;
  silence_calls(module, function, copies);
  return function;
}

// Emits calls of B at one value of the Custom's operands, results and captures.
class RuleMap::Instance {
 public:
  Instance(const RuleMap& map, Builder& builder, const Values& operands, const Values& results, Values captured)
      : map_(map),
        b_(builder),
        point_(joined({operands, results})),
        seeds_(map.is_forward_ ? operands : results),
        images_(map.is_forward_ ? results : operands),
        captured_(std::move(captured)) {}

  Builder& builder() const { return b_; }

  // Given every seed, the images that the map was asked for.
  Values apply(const Terms& seeds) {
    const Function& callee = *map_.function_;
    Values operands = point_;
    for (std::size_t j = 0; j < seeds.size(); ++j) operands.push_back(dense(b_, seeds[j], seeds_[j]));
    extend(operands, captured_);
    operands = conform(b_, std::move(operands), types_of(callee, callee.body.arguments));
    return results_of(b_, Opcode::Call, std::move(operands), callee.result_types, {.name = callee.name});
  }

  // Where B is linear around the point, the gradient of <B(u), v> by u is the transpose.
  Terms differentiate_at(const Terms& point, const Terms& direction) {
    Values operands;
    Values seeds;
    for (const std::size_t j : map_.seeds_) operands.push_back(dense(b_, point[j], seeds_[j]));
    for (const std::size_t i : map_.images_) seeds.push_back(dense(b_, direction[i], images_[i]));
    Types types;
    Terms cotangents(seeds_.size());
    b_.open();
    for (const std::size_t j : map_.seeds_) cotangents[j] = {b_, b_.add_argument(types.emplace_back(seed(j).type()))};
    Values yields = joined({apply(cotangents), seeds});
    Region region = b_.close(std::move(yields));
    const Values gradients =
        results_of(b_, Opcode::Grad, std::move(operands), types, {.ints = {std::ssize(seeds)}}, {region});
    Terms tangents(seeds_.size());
    for (std::size_t k = 0; k < gradients.size(); ++k) tangents[map_.seeds_[k]] = {b_, gradients[k]};
    return tangents;
  }

  // Element n of the transpose is <B(e_n), v>. This needs only B's values, at the seeds that a Jacobian gives it.
  void multiply_row_by_row(std::size_t j, const std::vector<Terms>& directions, std::vector<Terms>& tangents) {
    const Term y = seed(j);
    const Term positions = positions_in(y);
    const ValueId size = element_count(y);
    const Values zeros(directions.size(), filled(b_, DType::F64, 0, {&size, 1}).value());
    const Values rows = append_counted_loop(b_, size, zeros, [&](ValueId row, Values so_far) {
      Terms unit(seeds_.size());
      unit[j] = cast(emit(Opcode::Eq, {positions, Term(b_, row)}), y.dtype());
      const Values gradients = apply(unit);
      for (std::size_t d = 0; d < directions.size(); ++d) {
        Term product;
        for (std::size_t k = 0; k < gradients.size(); ++k)
          if (const Term v = directions[d][map_.images_[k]])
            product = product + total(mul0(cast(v, DType::F64), cast({b_, gradients[k]}, DType::F64)));
        if (product) so_far[d] = b_.apply(Opcode::Scatter, {so_far[d], row, product.value()});
      }
      return so_far;
    });
    for (std::size_t d = 0; d < directions.size(); ++d)
      tangents[d][j] = cast(emit(Opcode::Reshape, {Term(b_, rows[d])}, y.extents()), y.dtype());
  }

  struct Probed {
    Terms large;
    Terms small;
    Values of_large;
    Term is_linear;
  };

  // Tests B(p + q) = B(p) + B(q). The probes have opposite signs, so that a rectifier, a clip and a normalization all
  // fail. Neither exceeds `scale`, so a solver that meets its tolerance on cotangents of that size meets it here.
  Probed probe(Term scale) {
    Terms p(seeds_.size());
    Terms q = p;
    Terms both = p;
    for (const std::size_t j : map_.seeds_) {
      const DType dtype = seed(j).dtype();
      if (!is_float(dtype)) continue;
      const Term n = cast(positions_in(seed(j)), DType::F64) + static_cast<double>(1 + 100 * j);
      const auto wave = [&](double frequency) { return emit(Opcode::Sin, {frequency * n}); };
      const Term sign = emit(Opcode::Sign, {wave(7)}) * scale;
      p[j] = cast(sign * (0.8 + 0.2 * wave(3)), dtype);
      q[j] = cast(-sign * (0.25 + 0.15 * wave(5)), dtype);
      both[j] = p[j] + q[j];
    }
    const Values of_p = apply(p);
    const Values of_q = apply(q);
    return {p, q, of_p, add_up(of_p, of_q, apply(both))};
  }

  // Whether two sets of gradients add up to a third.
  Term add_up(const Values& first, const Values& second, const Values& sum) {
    constexpr double kTolerance = 1e-3;  // A solver is linear only as far as it has converged.
    constexpr double kHalfTolerance = 5e-2;
    const auto is_half = [&](ValueId value) {
      return is_float(b_.type_of(value)->dtype) && b_.type_of(value)->dtype < DType::F32;
    };
    const double tolerance =
        std::ranges::any_of(seeds_, is_half) || std::ranges::any_of(sum, is_half) ? kHalfTolerance : kTolerance;
    Term failures(b_, b_.index(0));
    for (std::size_t k = 0; k < sum.size(); ++k) {
      if (!is_float(b_.type_of(sum[k])->dtype)) continue;
      const auto wide = [&](const Values& gradients) { return cast({b_, gradients[k]}, DType::F64); };
      const Term size = magnitude(wide(first)) + magnitude(wide(second));
      const Term mean = total(size) / cast({b_, element_count(size)}, DType::F64);
      const Term error = magnitude(wide(sum) - wide(first) - wide(second));
      failures = failures + total(cast(emit(Opcode::Lt, {tolerance * (size + mean), error}), DType::I64));
    }
    return emit(Opcode::Eq, {failures, failures.like(0)});
  }

 private:
  Term seed(std::size_t j) const { return {b_, seeds_[j]}; }

  const RuleMap& map_;
  Builder& b_;
  Values point_;
  Values seeds_;  // These and the images are only models, for their types and extents.
  Values images_;
  Values captured_;
};

RuleMap::RuleMap(Module& module, const Function& owner, const Op& custom, Positions inputs, Positions outputs)
    : owner_(owner),
      op_(custom),
      seeds_(std::move(is_forward_ ? inputs : outputs)),
      images_(std::move(is_forward_ ? outputs : inputs)),
      captured_(free_values(owner, custom.regions[1])) {
  Values yields;
  for (const std::size_t i : images_) yields.push_back(op_.regions[1].yields[i]);
  const Function& whole = outline_silently(module, owner, op_.regions[1], captured_, yields);
  const std::size_t first_seed = op_.operands.size() + op_.results.size();
  Function& function = add_function(module, whole.name);
  {
    Builder b(function);
    Values arguments = add_parameters(b, types_of(whole, whole.body.arguments));
    // The other seeds are zeros, and not constant terms.
    for (std::size_t j = first_seed; j < op_.regions[1].arguments.size(); ++j)
      if (std::ranges::count(seeds_, j - first_seed) == 0) arguments[j] = dense(b, {}, arguments[j]);
    finish_as(b, Cloner(whole, b).splice(whole.body, arguments), whole.result_types);
  }
  renormalize::renormalize(module, function);
  Values seeds;
  for (const std::size_t j : seeds_) seeds.push_back(function.body.arguments[first_seed + j]);
  linearity_ = classify(module, function, seeds);
  function_ = &function;
}

bool RuleMap::has_complex_values() const {
  const auto is_complex_value = [&](ValueId value) { return is_complex(owner_.type_of(value)->dtype); };
  return std::ranges::any_of(op_.operands, is_complex_value) || std::ranges::any_of(op_.results, is_complex_value);
}

std::vector<Terms> RuleMap::tangents(const Module& module, Builder& builder,
                                     const std::vector<Terms>& directions) const {
  return transposed(module, {*this, builder, op_.operands, op_.results, captured_}, directions);
}

Function& RuleMap::backward(Module& module) const {
  Function& function = add_function(module, function_->name);
  Builder b(function);
  b.set_location(op_.location);
  const Values operands = add_parameters(b, types_of(owner_, op_.operands));
  const Values results = add_parameters(b, types_of(owner_, op_.results));
  Terms cotangents;
  for (const ValueId cotangent : add_parameters(b, types_of(owner_, op_.results)))
    cotangents.emplace_back(b, cotangent);
  const Values captured = add_parameters(b, types_of(owner_, captured_));
  const Terms gradients = transposed(module, {*this, b, operands, results, captured}, {cotangents})[0];
  Values yields;
  for (std::size_t i = 0; i < operands.size(); ++i) yields.push_back(dense(b, gradients[i], operands[i]));
  finish_as(b, std::move(yields), types_of(owner_, op_.operands));
  return function;
}

std::vector<Terms> RuleMap::transposed(const Module& module, Instance instance,
                                       const std::vector<Terms>& directions) const {
  Builder& builder = instance.builder();
  Terms point((is_forward_ ? op_.operands : op_.results).size());
  const std::size_t seed_count = point.size();
  if (linearity_ != Linearity::Linear) {
    if (has_complex_values()) {
      throw OpError{"NotImplementedError",
                    "a custom derivative of complex numbers is transposed only if it is linear by its form",
                    op_.location};
    }
    Instance::Probed probed = instance.probe(filled(builder, DType::F64, 1, {}));
    builder.append(Opcode::Check, {probed.is_linear.value()}, {},
                   {.name = "NotImplementedError",
                    .text = is_forward_ ? "this custom_jvp rule is not linear in its tangents, so it defines no "
                                          "reverse derivative: use jvp or jacfwd"
                                        : "this custom gradient is not linear in the gradient that it is given, so it "
                                          "defines no forward derivative: use grad, vjp or jacrev"});
    point = std::move(probed.small);
  }
  std::vector<Terms> tangents(directions.size(), Terms(seed_count));
  if (linearity_ <= Linearity::Piecewise) {
    for (std::size_t d = 0; d < directions.size(); ++d) tangents[d] = instance.differentiate_at(point, directions[d]);
    return tangents;
  }
  // A collective's row of the Jacobian spans the ranks, so no one rank can multiply by it.
  const auto is_collective = [](const Op& op) {
    return op.code == Opcode::HostCall && op.attributes.purpose != Purpose::Bprop;
  };
  if (renormalize::may_run(module, *function_, is_collective)) refuse_host_call(op_);
  for (const std::size_t j : seeds_)
    if (point[j]) instance.multiply_row_by_row(j, directions, tangents);
  return tangents;
}

bool RuleMap::needs_shift(const Module& module) const {
  return linearity_ == Linearity::Branching && !has_complex_values() &&
         !renormalize::may_run(module, *function_, renormalize::is_visible);
}

Function& RuleMap::shifted(Module& module) const {
  Function& function = add_function(module, function_->name);
  Builder b(function);
  b.set_location(op_.location);
  const Values operands = add_parameters(b, types_of(owner_, op_.operands));
  const Values results = add_parameters(b, types_of(owner_, op_.results));
  const Values cotangents = add_parameters(b, types_of(owner_, op_.results));
  Instance instance(*this, b, operands, results, add_parameters(b, types_of(owner_, captured_)));
  Values gradients = add_parameters(b, function_->result_types);

  const auto stopped = [&](std::size_t j) { return emit(Opcode::StopGradient, {Term(b, cotangents[j])}); };
  Term scale = filled(b, DType::F64, 1, {});
  for (const std::size_t j : seeds_) scale = emit(Opcode::Max, {scale, largest_magnitude(stopped(j))});
  const Instance::Probed probed = instance.probe(scale);
  Terms rest(results.size());
  for (const std::size_t j : seeds_) rest[j] = stopped(j) - probed.large[j];
  const Term is_linear =
      emit(Opcode::And, {probed.is_linear, instance.add_up(probed.of_large, instance.apply(rest), gradients)});
  Terms point(results.size());
  Terms moved = point;
  for (const std::size_t j : seeds_) {  // What is not linear is differentiated where it is.
    point[j] = emit(Opcode::Select, {is_linear, probed.large[j], stopped(j)});
    moved[j] = emit(Opcode::Retie, {point[j], Term(b, cotangents[j])});
  }
  const Values still = instance.apply(point);
  const Values moving = instance.apply(moved);
  for (std::size_t k = 0; k < gradients.size(); ++k) {
    const Term gradient(b, gradients[k]);
    gradients[k] = emit(Opcode::Retie, {gradient, gradient + Term(b, moving[k]) - Term(b, still[k])}).value();
  }
  finish_as(b, std::move(gradients), function_->result_types);
  return function;
}

}  // namespace msc::grad
