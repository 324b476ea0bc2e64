#include "middle/grad/reverse_to_forward.h"

#include <algorithm>
#include <numeric>

#include "middle/grad/emit.h"
#include "middle/grad/independent_lanes.h"
#include "middle/ir/walk.h"
#include "middle/ops/clone.h"
#include "middle/renormalize/calls.h"

namespace msc::grad {

using namespace ir;

namespace {

// A direction costs about one evaluation of the function, and a reverse sweep with its tape about this many.
constexpr std::int64_t kMaxForwardDirections = 4;
constexpr std::size_t kMaxContractedInputs = 2;

bool holds_gradient(const Function& function) {
  return std::ranges::any_of(function.body.ops, [&](OpId id) { return function[id].code == Opcode::Grad; });
}

// Whether the gradient is that of a weighted sum of the outputs, which any mode can take.
bool can_go_forward(const Module& module, const Function& callee, const Gradient& request) {
  const ActivitySeeds seeds = ActivitySeeds::of(request, callee);
  const Activity activity(module, callee, seeds);
  for (std::size_t j = 0; j < request.outputs; ++j)
    if (activity.varies_along(callee, callee.body.yields[request.outputs + j]) != 0) return false;
  for (const std::size_t input : request.inputs)
    if (!is_float(callee.type_of(callee.body.arguments[input])->dtype)) return false;
  return is_mode_independent(module, callee, seeds);
}

// A copy of a Grad's function that yields <seed, output> for each output that varies, then its aux. With `lanes`,
// which gives each output's lane axis, the products are taken lane by lane.
struct Projection {
  Function& function;
  std::size_t sums;
};

Projection project(Module& module, const Function& callee, const Gradient& request,
                   const std::optional<LaneAxes>& lanes = {}) {
  const Activity activity(module, callee, ActivitySeeds::of(request, callee));
  Function& projected = add_function(module, callee.name);
  Builder b(projected);
  const Values yields =
      Cloner(callee, b).splice(callee.body, add_parameters(b, types_of(callee, callee.body.arguments)));
  Values results;
  for (std::size_t j = 0; j < request.outputs; ++j) {
    if (!activity.is_active(callee, callee.body.yields[j])) continue;
    const Term product = mul0({b, yields[request.outputs + j]}, {b, yields[j]});
    std::vector<std::int64_t> axes(product.rank());
    std::iota(axes.begin(), axes.end(), 0);
    Values extents;
    if (lanes) {
      extents.push_back(b.dim(product.value(), *(*lanes)[j]));
      std::erase(axes, *(*lanes)[j]);
    }
    results.push_back(emit(Opcode::Reshape, {emit(Opcode::Sum, {product}, {}, {.ints = axes})}, extents).value());
  }
  const std::size_t sums = results.size();
  Types types = types_of(projected, results);
  extend(results, part(yields, 2 * request.outputs));
  extend(types, part(callee.result_types, 2 * request.outputs));
  finish_as(b, std::move(results), std::move(types));
  return {projected, sums};
}

// The aux, and the derivative of the whole projection along each direction.
struct Slopes {
  Values aux;
  std::vector<Term> along;
};

Slopes append_slopes(Builder& b, const Projection& projection, Derivatives request, const std::vector<DType>& dtypes) {
  const std::size_t outputs = projection.function.result_types.size();
  for (std::size_t k = projection.sums; k < outputs; ++k) request.results.push_back({k, 0});
  for (std::size_t d = 0; d < dtypes.size(); ++d)
    for (std::size_t j = 0; j < projection.sums; ++j) request.results.push_back({j, once_along(d)});
  const Values results = request.append(b, projection.function);
  Slopes slopes{part(results, 0, outputs - projection.sums), std::vector<Term>(dtypes.size())};
  std::size_t next = slopes.aux.size();
  for (std::size_t d = 0; d < dtypes.size(); ++d)
    for (std::size_t j = 0; j < projection.sums; ++j)
      slopes.along[d] = slopes.along[d] + cast({b, results[next++]}, dtypes[d]);
  return slopes;
}

// The scalars of an input, or of each of its lanes.
std::int64_t width_of(const Type* type, bool by_lane) { return count_of(Shape(type->shape).subspan(by_lane ? 1 : 0)); }

bool are_few(const Function& callee, const Gradient& request, bool by_lane) {
  std::int64_t total = 0;
  for (const std::size_t input : request.inputs) {
    const Type* type = callee.type_of(callee.body.arguments[input]);
    if (by_lane && type->rank() == 0) return false;
    const std::int64_t width = width_of(type, by_lane);
    if (width <= 0 || width > kMaxForwardDirections) return false;
    total += width;
  }
  return total <= kMaxForwardDirections;
}

ValueId unit_seed(Builder& b, ValueId input, std::int64_t element, bool by_lane) {
  const Type* type = b.type_of(input);
  Extents shape(type->shape);
  if (by_lane) shape[0] = 1;
  Tensor unit = Tensor::zeros(DType::F64, shape);
  unit.mutable_data<double>()[element] = 1;
  return emit(Opcode::Broadcast, {Term(b, b.constant(unit.cast(type->dtype)))}, b.dims(input)).value();
}

ValueId assemble_gradient(Builder& b, ValueId input, std::span<const Term> slopes) {
  if (!slopes[0]) return dense(b, {}, input);
  Values columns;
  for (const Term slope : slopes) {
    Values extents = slope.extents();
    extents.push_back(b.index(1));
    columns.push_back(emit(Opcode::Reshape, {slope}, extents).value());
  }
  const Term joined(b, b.apply(Opcode::Concat, columns, {.ints = {static_cast<std::int64_t>(slopes[0].rank())}}));
  return emit(Opcode::Reshape, {joined}, b.dims(input)).value();
}

// A use of a gradient g as sum(g * weight), or as sum(g).
struct Contraction {
  std::size_t input;
  OpId sum;
  std::optional<ValueId> weight;
};

class Contractor {
 public:
  Contractor(Module& module, Function& function, const std::vector<bool>& differentiated)
      : module_(module), f_(function) {
    walk(f_, f_.body, [&](OpId id, const Op& op) {
      for (const ValueId operand : op.operands) users_[operand].push_back(id);
      for (const Region& region : op.regions)
        for (const ValueId yield : region.yields) users_[yield].push_back(id);
    });
    for (std::size_t i = 0; i < differentiated.size(); ++i) yielded_[f_.body.yields[i]] |= differentiated[i];
    for (std::size_t i = 0; i < f_.body.ops.size(); ++i) positions_[f_.body.ops[i]] = i;
  }

  bool run() {
    std::vector<OpId> ops;
    for (const OpId id : f_.body.ops) {
      if (f_[id].code == Opcode::Grad) contract(id, ops);
      if (f_[id].results.empty() || !replacements_.contains(f_[id].results[0])) ops.push_back(id);
    }
    f_.body.ops = std::move(ops);
    substitute(f_, f_.body, replacements_);
    return changed_;
  }

 private:
  std::optional<Contraction> contraction_of(OpId grad, ValueId gradient, std::size_t input) {
    Contraction product{input};
    if (yielded_.contains(gradient) && yielded_[gradient]) return std::nullopt;
    if (users_[gradient].size() != 1) return std::nullopt;
    product.sum = users_[gradient][0];
    if (const Op& mul = f_[product.sum]; mul.code == Opcode::Mul || mul.code == Opcode::Mul0) {
      if (users_[mul.results[0]].size() != 1 || yielded_.contains(mul.results[0])) return std::nullopt;
      product.weight = mul.operands[mul.operands[0] == gradient ? 1 : 0];
      product.sum = users_[mul.results[0]][0];
    }
    const Op& sum = f_[product.sum];
    if (sum.code != Opcode::Sum || f_.type_of(sum.results[0])->count() != 1 || !positions_.contains(product.sum))
      return std::nullopt;
    if (product.weight && producer(f_, *product.weight) && positions_.at(f_[*product.weight].op) >= positions_.at(grad))
      return std::nullopt;
    return product;
  }

  void contract(OpId id, std::vector<OpId>& ops) {
    const Op& grad = f_[id];
    const Gradient request = Gradient::of(grad);
    const Function& callee = callee_in(module_, grad);
    const std::size_t aux = grad.results.size() - request.inputs.size();
    if (request.inputs.size() > kMaxContractedInputs) return;
    std::vector<Contraction> products;
    bool stays = false;  // The Grad is still needed if the function also returns the gradient as aux.
    for (std::size_t i = 0; i < request.inputs.size(); ++i) {
      const std::optional<Contraction> product = contraction_of(id, grad.results[aux + i], request.inputs[i]);
      if (!product) return;
      products.push_back(*product);
      stays |= yielded_.contains(grad.results[aux + i]);
    }
    if (stays && renormalize::may_run(module_, callee, renormalize::is_visible)) return;
    if (!can_go_forward(module_, callee, request)) return;

    Values operands = grad.operands;
    for (const Contraction& product : products)
      if (product.weight) operands.push_back(*product.weight);
    const Function& slopes = slopes_function(callee, request, products);
    const OpId call = new_op(f_, Opcode::Call, operands, slopes.result_types, {.name = slopes.name}, grad.location);
    ops.push_back(call);
    for (std::size_t i = 0; i < products.size(); ++i) {
      Op& sum = f_[products[i].sum];
      sum.operands.assign(1 + f_.type_of(sum.results[0])->rank(), new_index(f_, 1));
      sum.operands[0] = f_[call].results[aux + i];
      sum.code = Opcode::Reshape;
      sum.attributes = {};
    }
    for (std::size_t i = 0; !stays && i < grad.results.size(); ++i)
      replacements_[grad.results[i]] = i < aux ? f_[call].results[i] : new_undef(f_, f_.type_of(grad.results[i]));
    changed_ = true;
  }

  const Function& slopes_function(const Function& callee, const Gradient& request,
                                  std::span<const Contraction> products) {
    const Projection projection = project(module_, callee, request);
    Function& function = add_function(module_, callee.name);
    Builder b(function);
    Derivatives derivatives{.inputs = add_parameters(b, types_of(callee, callee.body.arguments))};
    std::vector<DType> dtypes;
    for (const Contraction& product : products) {
      const Term input(b, derivatives.inputs[product.input]);
      derivatives.directions.emplace_back(derivatives.inputs.size())[product.input] =
          product.weight ? b.add_parameter(f_.type_of(*product.weight)) : input.like(1).value();
      dtypes.push_back(input.dtype());
    }
    Slopes slopes = append_slopes(b, projection, derivatives, dtypes);
    for (std::size_t d = 0; d < dtypes.size(); ++d)
      slopes.aux.push_back(slopes.along[d] ? slopes.along[d].value() : b.constant(Tensor::of_float(dtypes[d], 0)));
    b.finish(std::move(slopes.aux));
    return function;
  }

  Module& module_;
  Function& f_;
  std::unordered_map<ValueId, std::vector<OpId>> users_;
  std::unordered_map<ValueId, bool> yielded_;  // Whether as an output that is differentiated.
  std::unordered_map<OpId, std::size_t> positions_;
  Substitution replacements_;  // For the results of the Grads that are no longer needed.
  bool changed_ = false;
};

}  // namespace

bool is_mode_independent(const Module& module, const Function& function, const ActivitySeeds& seeds) {
  const Activity activity(module, function, seeds);
  bool smooth = true;
  for (const Function* f : activity.functions()) {
    const auto is_rough = [&](ValueId v) {
      return is_integer(element_dtype(f->type_of(v))) && activity.is_active(*f, v);
    };
    walk(*f, f->body, [&](OpId, const Op& op) {
      if (!smooth || !activity.is_active(*f, op)) return;
      smooth = op.code != Opcode::Custom && std::ranges::none_of(op.results, is_rough);
      if (!smooth || !is_transformation(op)) return;
      const Function& callee = *module.find(op.attributes.name);
      ActivitySeeds inner = ActivitySeeds::of(op, callee);
      inner.outputs.assign(inner.outputs.size(), true);
      for (std::size_t i = 0; i < inner.parameters.size(); ++i)
        inner.parameters[i] |= activity.varies_along(*f, op.operands[op.code == Opcode::Map ? i + 1 : i]);
      smooth = is_mode_independent(module, callee, inner);
    });
  }
  return smooth;
}

bool go_forward(Module& module, Function& function, Op& grad, bool nested) {
  const Gradient request = Gradient::of(grad);
  const Function& callee = callee_in(module, grad);
  const auto needs_tape = [](const Op& op) {
    return op.code == Opcode::Loop || op.code == Opcode::Call || op.code == Opcode::Grad || op.code == Opcode::Jvp;
  };
  if (!nested && !renormalize::may_run(module, callee, needs_tape)) return false;
  const std::optional<LaneAxes> lanes =
      are_few(callee, request, true) ? lane_axes(module, callee, request) : std::nullopt;
  const bool by_lane = lanes.has_value();
  if ((!by_lane && !are_few(callee, request, false)) || !can_go_forward(module, callee, request)) return false;

  const Projection projection = project(module, callee, request, lanes);
  Function& forward = add_function(module, callee.name);
  Builder b(forward);
  b.set_location(grad.location);
  Derivatives derivatives{.inputs = add_parameters(b, types_of(callee, callee.body.arguments))};
  std::vector<DType> dtypes;
  for (const std::size_t i : request.inputs) {
    const ValueId input = derivatives.inputs[i];
    for (std::int64_t element = 0; element < width_of(b.type_of(input), by_lane); ++element) {
      derivatives.directions.emplace_back(derivatives.inputs.size())[i] = unit_seed(b, input, element, by_lane);
      dtypes.push_back(b.type_of(input)->dtype);
    }
  }
  const Slopes slopes = append_slopes(b, projection, derivatives, dtypes);
  Values results = slopes.aux;
  std::span<const Term> rest = slopes.along;
  for (const std::size_t i : request.inputs) {
    const std::size_t width = width_of(b.type_of(derivatives.inputs[i]), by_lane);
    results.push_back(assemble_gradient(b, derivatives.inputs[i], rest.first(width)));
    rest = rest.subspan(width);
  }
  finish_as(b, std::move(results), types_of(function, grad.results));
  turn_into_call(grad, forward);
  return true;
}

void expose_seeds(Module& module, Op& grad) {
  Gradient request = Gradient::of(grad);
  const Function& callee = callee_in(module, grad);
  if (!holds_gradient(callee) || !can_go_forward(module, callee, request)) return;
  const auto [projected, sums] = project(module, callee, request);
  {
    Builder b(projected);
    Values yields = part(projected.body.yields, 0, sums);
    for (std::size_t j = 0; j < sums; ++j) yields.push_back(Term(b, yields[j]).like(1).value());
    Types types = types_of(projected, yields);
    extend(yields, part(projected.body.yields, sums));
    extend(types, part(projected.result_types, sums));
    finish_as(b, std::move(yields), std::move(types));
  }
  request.outputs = sums;
  grad.attributes = request.attributes(projected);
}

bool contract(Module& module, Function& function, const std::vector<bool>& differentiated) {
  return holds_gradient(function) && Contractor(module, function, differentiated).run();
}

}  // namespace msc::grad
