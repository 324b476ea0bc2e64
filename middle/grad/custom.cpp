#include "middle/grad/custom.h"

#include <algorithm>
#include <numeric>

#include "middle/grad/edit.h"
#include "middle/grad/grad.h"
#include "middle/grad/linearity.h"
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

using Positions = std::vector<std::size_t>;
using Terms = std::vector<Term>;

bool is_inexact(const Type* type) { return is_float(part_dtype(type->dtype)); }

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

// A function of a region's arguments and then of `captured`, which yields `yields` and prints nothing.
Function& outline_silently(Module& module, const Function& source, const Region& region, const Values& captured,
                           const Values& yields) {
  Function& function = add_function(module, source.name);
  {
    Builder b(function);
    Cloner cloner(source, b);
    const Values arguments = add_parameters(b, types_of(source, region.arguments));
    cloner.bind(captured, add_parameters(b, types_of(source, captured)));
    cloner.splice(region, arguments);
    finish_as(b, cloner(yields), types_of(source, yields));
  }
  std::unordered_map<std::string, std::string> copies;
  silence_calls(module, function, copies);
  return function;
}

class Completer {
 public:
  Completer(Module& module, Function& function, Op& custom)
      : module_(module), f_(function), op_(custom), captured_(free_values(function, custom.regions[0])) {}

  // What is to be added. It is decided for every Custom before any changes.
  bool plan(const Activity& activity) {
    const auto is_active = [&](ValueId value) { return activity.is_active(f_, value); };
    if (std::ranges::any_of(op_.regions[0].yields, is_active))
      std::ranges::copy_if(captured_, std::back_inserter(exposed_), is_active);
    if (const std::vector<std::int64_t>& covered = op_.attributes.ints; !covered.empty()) {
      const auto is_active_float = [&](ValueId value) { return is_inexact(f_.type_of(value)) && is_active(value); };
      adds_stored_ = std::ranges::any_of(part(op_.results, covered[1]), is_active_float) &&
                     std::ranges::any_of(part(op_.operands, 0, covered[0]), is_active_float);
    }
    return adds_stored_ || !exposed_.empty();
  }

  Function& run() {
    if (adds_stored_) add_stored();
    if (!exposed_.empty()) add_captured();
    return f_;
  }

 private:
  void add_stored() {
    const std::vector<std::int64_t> covered = std::exchange(op_.attributes.ints, {});
    Positions inputs;
    for (std::size_t i = 0; std::cmp_less(i, covered[0]); ++i)
      if (is_inexact(f_.type_of(op_.operands[i]))) inputs.push_back(i);
    const Values gradients = append_gradients(inputs, covered[1]);
    Region& backward = op_.regions[1];
    for (std::size_t k = 0; k < inputs.size(); ++k) {
      ValueId& total = backward.yields[inputs[k]];
      backward.ops.push_back(new_op(f_, Opcode::Add, {total, gradients[k]}, {f_.type_of(total)}, {}, op_.location));
      total = f_[backward.ops.back()].results[0];
    }
  }

  void add_captured() {
    Positions inputs;
    for (const ValueId value : exposed_)
      inputs.push_back(op_.operands.size() + (std::ranges::find(captured_, value) - captured_.begin()));
    const Values gradients = append_gradients(inputs, 0);
    Region& forward = op_.regions[0];
    Region& backward = op_.regions[1];
    extend(backward.yields, gradients);
    for (const ValueId value : exposed_) {
      const ValueId argument = forward.arguments.emplace_back(new_argument(f_, f_.type_of(value)));
      for_each_use(f_, forward, [&](ValueId& use) { use = use == value ? argument : use; });
      backward.arguments.insert(backward.arguments.begin() + std::ssize(op_.operands),
                                new_argument(f_, f_.type_of(value)));
      op_.operands.push_back(value);
    }
  }

  // Appends a Grad of the results from `first` on to the backward region. `inputs` count arguments, then captures.
  Values append_gradients(const Positions& inputs, std::size_t first) {
    Region& backward = op_.regions[1];
    Values operands = part(backward.arguments, 0, op_.operands.size());
    extend(operands, captured_);
    Values outputs;
    Values seeds;
    for (std::size_t j = first; j < op_.results.size(); ++j) {
      if (f_.type_of(op_.results[j])->dtype == DType::Bool) continue;
      outputs.push_back(op_.regions[0].yields[j]);
      seeds.push_back(backward.arguments[op_.operands.size() + op_.results.size() + j]);
    }
    refuse_recursion();
    Function& callee = outline_silently(module_, f_, op_.regions[0], captured_, outputs);
    for (const ValueId seed : seeds) {
      callee.body.yields.push_back(callee.body.arguments.emplace_back(new_argument(callee, f_.type_of(seed))));
      callee.result_types.push_back(f_.type_of(seed));
    }
    Types types;
    for (const std::size_t input : inputs) types.push_back(f_.type_of(operands[input]));
    extend(operands, seeds);
    const Attributes attributes = Gradient{outputs.size(), inputs}.attributes(callee);
    backward.ops.push_back(new_op(f_, Opcode::Grad, std::move(operands), types, attributes, op_.location));
    return f_[backward.ops.back()].results;
  }

  // That Grad would hold this Custom again, and so on without end.
  void refuse_recursion() const {
    walk(f_, op_.regions[0], [&](OpId, const Op& op) {
      const Function* callee = renormalize::callee_of(module_, op);
      if (!callee || std::ranges::count(renormalize::reachable_functions(module_, *callee), &f_) == 0) return;
      throw OpError{"NotImplementedError",
                    "a recursive Cell with `bprop` has a derivative only by its inputs, and through its outputs",
                    op_.location};
    });
  }

  Module& module_;
  Function& f_;
  Op& op_;
  Values captured_;
  Values exposed_;
  bool adds_stored_ = false;
};

// One inside another is reached when the region that holds it is differentiated.
void for_each_outer_custom(Function& f, const Region& region, FunctionRef<void(Op&)> visit) {
  for (const OpId id : region.ops) {
    if (f[id].code == Opcode::Custom) {
      visit(f[id]);
    } else {
      for (const Region& inner : f[id].regions) for_each_outer_custom(f, inner, visit);
    }
  }
}

Term total(Term x) {
  std::vector<std::int64_t> axes(x.rank());
  std::iota(axes.begin(), axes.end(), 0);
  return emit(Opcode::Reshape, {emit(Opcode::Sum, {x}, {}, {.ints = axes})});
}

ValueId size_of(Term x) {
  ValueId size = x.builder().index(1);
  for (const ValueId extent : x.extents()) size = x.builder().apply(Opcode::Mul, {size, extent});
  return size;
}

// Each element's position in `x`, flattened.
Term positions_in(Term x) {
  Builder& b = x.builder();
  return emit(Opcode::Reshape, {Term(b, b.apply(Opcode::Iota, {size_of(x)}))}, x.extents());
}

// The backward region is a map B from cotangents to gradients, and the tangents are its transpose applied to v.
class Pushforward {
 public:
  Pushforward(Module& module, Builder& builder, const Op& custom, Positions inputs, Positions outputs)
      : b_(builder),
        op_(custom),
        inputs_(std::move(inputs)),
        outputs_(std::move(outputs)),
        captured_(free_values(builder.function(), custom.regions[1])),
        backward_(outline_backward(module)) {
    Values cotangents;
    for (const std::size_t j : outputs_) cotangents.push_back(backward_.body.arguments[first_cotangent() + j]);
    linearity_ = classify(module, backward_, cotangents);
    if (linearity_ != Linearity::Linear) refuse_what_cannot_be_probed(module);
  }

  std::vector<Terms> run(const std::vector<Terms>& directions) {
    Terms point(op_.results.size());
    if (linearity_ != Linearity::Linear) {
      std::erase_if(outputs_, [&](std::size_t j) { return !is_float(result(j).dtype()); });
      point = check_additivity();
    }
    std::vector<Terms> tangents(directions.size(), Terms(op_.results.size()));
    if (linearity_ == Linearity::Unknown) {
      for (const std::size_t j : outputs_) multiply_row_by_row(j, directions, tangents);
    } else {
      for (std::size_t d = 0; d < directions.size(); ++d) tangents[d] = differentiate_at(point, directions[d]);
    }
    return tangents;
  }

 private:
  std::size_t first_cotangent() const { return op_.operands.size() + op_.results.size(); }
  Term result(std::size_t j) const { return {b_, op_.results[j]}; }

  // The cotangents that are not wanted are zeros, which this tells the function.
  Function& outline_backward(Module& module) const {
    Values yields;
    for (const std::size_t i : inputs_) yields.push_back(op_.regions[1].yields[i]);
    Function& whole = outline_silently(module, b_.function(), op_.regions[1], captured_, yields);
    Function& function = add_function(module, whole.name);
    {
      Builder b(function);
      Values arguments = add_parameters(b, types_of(whole, whole.body.arguments));
      for (std::size_t j = 0; j < op_.results.size(); ++j) {
        ValueId& cotangent = arguments[first_cotangent() + j];
        if (std::ranges::count(outputs_, j) == 0) cotangent = dense(b, {}, cotangent);
      }
      finish_as(b, Cloner(whole, b).splice(whole.body, arguments), whole.result_types);
    }
    renormalize::renormalize(module, function);
    return function;
  }

  void refuse_what_cannot_be_probed(const Module& module) const {
    const auto is_complex_value = [&](ValueId value) { return is_complex(b_.type_of(value)->dtype); };
    if (std::ranges::any_of(op_.operands, is_complex_value) || std::ranges::any_of(op_.results, is_complex_value)) {
      throw OpError{"NotImplementedError",
                    "forward mode needs a `bprop` of complex tensors to be linear in `dout` by its form", op_.location};
    }
    // A row of the Jacobian spans the ranks, so no one rank can multiply by it.
    const auto is_collective = [](const Op& op) {
      return op.code == Opcode::HostCall && op.attributes.text != kHostBackward;
    };
    if (linearity_ == Linearity::Unknown && renormalize::may_run(module, backward_, is_collective))
      refuse_host_call(op_);
  }

  Values pull(const Terms& cotangents) {
    Values operands = op_.operands;
    extend(operands, op_.results);
    for (std::size_t j = 0; j < cotangents.size(); ++j) operands.push_back(dense(b_, cotangents[j], op_.results[j]));
    extend(operands, captured_);
    operands = conform(b_, std::move(operands), types_of(backward_, backward_.body.arguments));
    return results_of(b_, Opcode::Call, std::move(operands), backward_.result_types, {.name = backward_.name});
  }

  // Where B is linear around the point, the gradient of <B(u), v> by u is the transpose.
  Terms differentiate_at(const Terms& point, const Terms& direction) {
    Values operands;
    Values seeds;
    for (const std::size_t j : outputs_) operands.push_back(dense(b_, point[j], op_.results[j]));
    for (const std::size_t i : inputs_) seeds.push_back(dense(b_, direction[i], op_.operands[i]));
    Types types;
    Terms cotangents(op_.results.size());
    b_.open();
    for (const std::size_t j : outputs_) cotangents[j] = {b_, b_.add_argument(types.emplace_back(result(j).type()))};
    Values yields = pull(cotangents);
    extend(yields, seeds);
    Region region = b_.close(std::move(yields));
    const Values gradients = results_of(b_, Opcode::Grad, std::move(operands), types, {.ints = {std::ssize(seeds)}},
                                        only(std::move(region)));
    Terms tangents(op_.results.size());
    for (std::size_t k = 0; k < outputs_.size(); ++k) tangents[outputs_[k]] = {b_, gradients[k]};
    return tangents;
  }

  // Element n of the tangent is <B(e_n), v>. This needs only B's values, at the cotangents that jacrev gives it.
  void multiply_row_by_row(std::size_t j, const std::vector<Terms>& directions, std::vector<Terms>& tangents) {
    const Term y = result(j);
    const Term positions = positions_in(y);
    const ValueId size = size_of(y);
    Values initial(1 + directions.size(), filled(b_, DType::F64, 0, {&size, 1}).value());
    initial[0] = b_.index(0);
    b_.open();
    Values carries = add_arguments(b_, types_of(b_.function(), initial));
    const Term row(b_, carries[0]);
    Values test = carries;
    test[0] = b_.apply(Opcode::Lt, {row.value(), size});
    b_.append(Opcode::Test, std::move(test), {});
    Terms unit(op_.results.size());
    unit[j] = cast(emit(Opcode::Eq, {positions, row}), y.dtype());
    const Values gradients = pull(unit);
    for (std::size_t d = 0; d < directions.size(); ++d) {
      Term product;
      for (std::size_t k = 0; k < inputs_.size(); ++k)
        if (const Term v = directions[d][inputs_[k]])
          product = product + total(mul0(cast(v, DType::F64), cast({b_, gradients[k]}, DType::F64)));
      if (product) carries[1 + d] = b_.apply(Opcode::Scatter, {carries[1 + d], row.value(), product.value()});
    }
    carries[0] = (row + 1).value();
    Region trip = b_.close(std::move(carries));
    const Types types = types_of(b_.function(), part(initial, 1));
    const Values rows = results_of(b_, Opcode::Loop, std::move(initial), types, {}, only(std::move(trip)));
    for (std::size_t d = 0; d < directions.size(); ++d)
      tangents[d][j] = cast(emit(Opcode::Reshape, {Term(b_, rows[d])}, y.extents()), y.dtype());
  }

  // Raises unless B(p + q) = B(p) + B(q), and gives q. The probes have opposite signs, so that a rectifier, a clip and
  // a normalization all fail. Neither exceeds 1, so a solver that meets its tolerance for `grad` meets it here.
  Terms check_additivity() {
    constexpr double kTolerance = 1e-3;  // A solver is linear only as far as it has converged.
    constexpr double kHalfTolerance = 5e-2;
    Terms p(op_.results.size());
    Terms q = p;
    Terms both = p;
    double tolerance = kTolerance;
    for (const std::size_t j : outputs_) {
      const Term n = cast(positions_in(result(j)), DType::F64) + static_cast<double>(1 + 100 * j);
      const auto wave = [&](double frequency) { return emit(Opcode::Sin, {frequency * n}); };
      const Term sign = emit(Opcode::Sign, {wave(7)});
      p[j] = cast(sign * (0.8 + 0.2 * wave(3)), result(j).dtype());
      q[j] = cast(-sign * (0.25 + 0.15 * wave(5)), result(j).dtype());
      both[j] = p[j] + q[j];
      if (result(j).dtype() < DType::F32) tolerance = kHalfTolerance;
    }
    const Values pulled[] = {pull(p), pull(q), pull(both)};
    for (std::size_t k = 0; k < inputs_.size(); ++k) {
      if (!is_inexact(b_.type_of(pulled[0][k]))) continue;
      const auto gradient = [&](std::size_t probe) { return cast({b_, pulled[probe][k]}, DType::F64); };
      const auto magnitude = [](Term x) { return emit(Opcode::Abs, {x}); };
      const Term size = magnitude(gradient(0)) + magnitude(gradient(1));
      const Term mean = total(size) / cast({b_, size_of(size)}, DType::F64);
      const double allowed = b_.type_of(pulled[0][k])->dtype < DType::F32 ? kHalfTolerance : tolerance;
      const Term fails =
          emit(Opcode::Lt, {allowed * (size + mean), magnitude(gradient(2) - gradient(0) - gradient(1))});
      b_.append(Opcode::Check, {b_.apply(Opcode::Eq, {total(cast(fails, DType::I64)).value(), b_.index(0)})}, {},
                {.name = "NotImplementedError",
                 .text = "this `bprop` or hook is not linear in the gradient that it is given, so it defines no "
                         "forward derivative: use grad, vjp or jacrev"});
    }
    return q;
  }

  Builder& b_;
  const Op& op_;
  Positions inputs_;   // The operands that move.
  Positions outputs_;  // The results whose tangents are wanted.
  Values captured_;
  Function& backward_;
  Linearity linearity_ = Linearity::Linear;
};

}  // namespace

std::vector<Function*> complete_customs(Module& module, const Function& root, const Interest& interest) {
  if (!renormalize::may_run(module, root, [](const Op& op) { return op.code == Opcode::Custom; })) return {};
  const Activity activity(module, root, interest);
  std::vector<Completer> completers;
  for (Function& function : module.functions) {
    if (std::ranges::count(activity.functions(), &function) == 0) continue;
    for_each_outer_custom(function, function.body, [&](Op& custom) {
      if (!completers.emplace_back(module, function, custom).plan(activity)) completers.pop_back();
    });
  }
  std::vector<Function*> changed;
  for (Completer& completer : completers) changed.push_back(&completer.run());
  changed.erase(std::ranges::unique(changed).begin(), changed.end());
  return changed;
}

std::vector<Terms> custom_tangents(Module& module, Builder& builder, const Op& custom,
                                   const std::vector<Terms>& directions, const std::vector<bool>& wanted) {
  Positions inputs;
  Positions outputs;
  for (std::size_t i = 0; i < custom.operands.size(); ++i)
    if (std::ranges::any_of(directions, [&](const Terms& direction) { return bool(direction[i]); }))
      inputs.push_back(i);
  for (std::size_t j = 0; j < custom.results.size(); ++j)
    if (wanted[j]) outputs.push_back(j);
  if (inputs.empty()) return {directions.size(), Terms(custom.results.size())};
  return Pushforward(module, builder, custom, std::move(inputs), std::move(outputs)).run(directions);
}

}  // namespace msc::grad
