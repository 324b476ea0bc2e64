#include "middle/grad/vmap.h"

#include <algorithm>

#include "middle/grad/emit.h"
#include "middle/ir/walk.h"
#include "middle/ops/clone.h"
#include "middle/ops/primitive.h"
#include "middle/ops/rules.h"
#include "middle/renormalize/conform.h"
#include "middle/renormalize/dataflow.h"

namespace msc::grad {

using namespace ir;
using renormalize::condition_of, renormalize::conform;

namespace {

Values inputs_of(const Function& function, const Op& op) {
  return joined({op.operands, captured_values(function, op)});
}

// Finds the values that differ between lanes.
class Lanes {
 public:
  Lanes(const Function& function, std::size_t mapped) : f_(function) {
    graph_.include(f_);
    walk(f_, f_.body, [&](OpId, const Op& op) { describe(op); });
    batched_ = graph_.unmarked();
    for (const ValueId parameter : part(f_.body.arguments, 0, mapped)) batched_[graph_.node(f_, parameter)] = 1;
    graph_.spread_forward(batched_);
  }

  bool is_batched(ValueId value) const { return batched_[graph_.node(f_, value)] != 0; }

  bool reads_batched(const Op& op) const {
    return std::ranges::any_of(inputs_of(f_, op), [&](ValueId value) { return is_batched(value); });
  }

  // Whether an operation other than a tensor primitive must run lane by lane.
  bool diverges(const Op& op) const {
    if (op.code == Opcode::If || op.code == Opcode::Loop) return is_batched(condition_of(f_, op));
    const bool has_rule =
        op.code == Opcode::Push || op.code == Opcode::Pop || op.code == Opcode::Custom || op.code == Opcode::Test;
    return !has_rule && reads_batched(op);
  }

  // Whether some value cannot be stacked, since it is a tape or its shape may differ between lanes.
  bool is_ragged(const Region& region) const {
    return std::ranges::any_of(region.ops, [&](OpId id) { return is_ragged(f_[id]); });
  }

 private:
  bool is_ragged(const Op& op) const {
    if (const Primitive& row = primitive(op.code); row.is_tensor_primitive()) {
      if (op.code == Opcode::Nonzero) return reads_batched(op);
      const Signature::Rest rest = row.signature.rest;
      if (rest == Signature::Rest::Tensors || rest == Signature::Rest::Starts) return false;
      const std::size_t starts = rest == Signature::Rest::Window ? f_.type_of(op.operands[0])->rank() : 0;
      return std::ranges::any_of(part(op.operands, row.signature.tensors + starts),
                                 [&](ValueId extent) { return is_batched(extent); });
    }
    if (!diverges(op)) return std::ranges::any_of(op.regions, [&](const Region& inner) { return is_ragged(inner); });
    const auto is_tensor = [&](ValueId value) { return f_.type_of(value)->is_tensor(); };
    const auto is_fixed = [&](ValueId value) { return is_tensor(value) && f_.type_of(value)->is_static(); };
    return !std::ranges::all_of(inputs_of(f_, op), is_tensor) || !std::ranges::all_of(op.results, is_fixed);
  }

  // All versions of a stack have one type, so they are batched together.
  void connect(ValueId from, ValueId to) {
    if (is_literal(f_, from)) return;
    graph_.connect(graph_.node(f_, from), graph_.node(f_, to));
    if (!f_.type_of(from)->is_tensor() && !f_.type_of(to)->is_tensor())
      graph_.connect(graph_.node(f_, to), graph_.node(f_, from));
  }

  void describe(const Op& op) {
    if (op.code == Opcode::Dim) return;
    const bool is_control = op.code == Opcode::If || op.code == Opcode::Loop;
    if (is_control) renormalize::for_each_copy(f_, op, [&](ValueId from, ValueId to) { connect(from, to); });
    Values outputs = op.results;
    if (op.code == Opcode::Custom)
      for (const Region& region : op.regions) extend(outputs, region.arguments);
    for (const ValueId input : is_control ? Values{condition_of(f_, op)} : inputs_of(f_, op))
      for (const ValueId output : outputs) connect(input, output);
  }

  const Function& f_;
  renormalize::Dataflow graph_;
  renormalize::Dataflow::Marks batched_;
};

class Batcher {
 public:
  Batcher(const Function& source, std::size_t mapped, Builder& builder, ValueId count)
      : source_(source), lanes_(source, mapped), b_(builder), copies_(source, builder), count_(count) {}

  Values run(const Values& arguments) {
    const Region& body = source_.body;
    bind(body.arguments, arguments);
    if (lanes_.is_ragged(body)) {
      return lane_by_lane(body.arguments, source_.result_types,
                          [&](Cloner& lane) { return lane.splice(body, lane(body.arguments)); });
    }
    batch(body);
    Values results;
    for (const ValueId yield : body.yields) results.push_back(stacked(yield));
    return results;
  }

 private:
  const Type* stacked_type(const Type* type) const {
    if (!type->is_tensor()) return Type::stack(stacked_type(type->element));
    Extents shape{b_.known_int(count_).value_or(kSymbolic)};
    for (const std::int64_t extent : type->shape) shape.push_back(extent);
    return Type::tensor(type->dtype, shape);
  }

  Types types_for(const Values& slots) const {
    Types types = types_of(source_, slots);
    for (std::size_t i = 0; i < slots.size(); ++i)
      if (lanes_.is_batched(slots[i])) types[i] = stacked_type(types[i]);
    return types;
  }

  ValueId stacked(ValueId value) {
    if (lanes_.is_batched(value)) return copies_(value);
    if (!source_.type_of(value)->is_tensor()) return b_.undef(stacked_type(source_.type_of(value)));
    return repeat_over_lanes({b_, copies_(value)}, count_).value();
  }

  // Each value is copied to a slot, a carry or a result. It is stacked if its slot is batched.
  Values fit(const Values& values, const Values& slots) {
    Values fitted;
    for (std::size_t i = 0; i < values.size(); ++i)
      fitted.push_back(lanes_.is_batched(slots[i]) ? stacked(values[i]) : copies_(values[i]));
    return conform(b_, std::move(fitted), types_for(slots));
  }

  void bind(const Values& values, const Values& copies) {
    copies_.bind(values, copies);
    for (std::size_t i = 0; i < values.size(); ++i)
      if (lanes_.is_batched(values[i]) && b_.type_of(copies[i])->is_tensor()) b_.assume_dim(copies[i], 0, count_);
  }

  void batch(const Region& region, const Op* owner = nullptr) {
    for (const OpId id : region.ops) {
      const Op& op = source_[id];
      b_.set_location(op.location);
      if (op.code == Opcode::Test) {
        const ValueId go_on = copies_(op.operands[0]);
        append_test(b_, go_on, fit(part(op.operands, 1), owner->results));
      } else if (!lanes_.reads_batched(op) && types_for(op.results) == types_of(source_, op.results)) {
        copies_.clone(op);
      } else if (primitive(op.code).is_tensor_primitive()) {
        batch_primitive(op);
      } else if (lanes_.diverges(op)) {
        loop_over_lanes(op);
      } else {
        batch_structure(op);
      }
    }
  }

  void batch_primitive(const Op& op) {
    const Values operands = copies_(op.operands);
    if (op.code == Opcode::Dim) return copies_.bind(op.results[0], b_.dim(operands[0], op.attributes.axis() + 1));
    std::vector<bool> batched;
    for (const ValueId operand : op.operands) batched.push_back(lanes_.is_batched(operand));
    const Term result = apply_batch({b_, op.code, op.attributes, operands, batched, count_});
    result ? copies_.bind(op.results[0], result.value()) : loop_over_lanes(op);
  }

  // Control flow that all lanes take together, a Custom, or an operation on a stack.
  void batch_structure(const Op& op) {
    Values operands;
    if (op.code == Opcode::If) {
      operands = copies_(op.operands);
    } else if (op.regions.empty()) {
      for (const ValueId operand : op.operands)
        operands.push_back(conform(b_, stacked(operand), stacked_type(source_.type_of(operand))));
    } else {
      operands = fit(op.operands, op.regions[0].arguments);
    }
    std::vector<Region> regions;
    for (const Region& region : op.regions) {
      b_.open();
      bind(region.arguments, add_arguments(b_, types_for(region.arguments)));
      batch(region, &op);
      const bool is_backward =
          op.code == Opcode::Custom && !regions.empty() && op.attributes.purpose != Purpose::Tangent;
      const bool yields_inputs = op.code == Opcode::Loop || is_backward;
      regions.push_back(b_.close(fit(region.yields, yields_inputs ? op.regions[0].arguments : op.results)));
    }
    b_.set_location(op.location);
    bind(op.results,
         results_of(b_, op.code, std::move(operands), types_for(op.results), op.attributes, std::move(regions)));
  }

  void loop_over_lanes(const Op& op) {
    bind(op.results, lane_by_lane(inputs_of(source_, op), types_of(source_, op.results), [&](Cloner& lane) {
           lane.clone(op);
           return lane(op.results);
         }));
  }

  Values lane_by_lane(const Values& inputs, const Types& results, FunctionRef<Values(Cloner&)> run_lane) {
    Values initial;
    for (const Type* type : results) initial.push_back(b_.undef(stacked_type(type)));
    return append_counted_loop(b_, count_, initial, [&](ValueId lane, Values so_far) {
      Cloner cloner(source_, b_);
      for (const ValueId input : inputs)
        cloner.bind(input,
                    lanes_.is_batched(input) ? b_.apply(Opcode::Gather, {copies_(input), lane}) : copies_(input));
      const Values values = run_lane(cloner);
      for (std::size_t i = 0; i < values.size(); ++i) so_far[i] = with_lane(so_far[i], lane, values[i]);
      return so_far;
    });
  }

  // Writes one lane's value into the result. A result with symbolic extents is allocated once the first lane gives
  // them.
  ValueId with_lane(ValueId so_far, ValueId lane, ValueId value) {
    const Type* type = b_.type_of(so_far);
    if (!type->is_static()) {
      const ValueId is_first = b_.apply(Opcode::Eq, {lane, b_.index(0)});
      std::vector<Region> arms{{.yields = {so_far}}};
      b_.open();
      const Term zeros = repeat_over_lanes(Term(b_, value).like(0), count_);
      arms.push_back(b_.close({conform(b_, zeros.value(), type)}));
      so_far = results_of(b_, Opcode::If, {is_first}, {type}, {}, std::move(arms))[0];
    }
    return b_.apply(Opcode::Scatter, {so_far, lane, value});
  }

  const Function& source_;
  Lanes lanes_;
  Builder& b_;
  Cloner copies_;
  ValueId count_;
};

}  // namespace

Function& expand_map(Module& module, const Function& caller, const Op& op) {
  const Function& callee = callee_in(module, op);
  Function& result = add_function(module, callee.name);
  Builder builder(result);
  builder.set_location(op.location);
  const Values parameters = add_parameters(builder, types_of(caller, op.operands));
  const Tensor& known_count = caller[op.operands[0]].constant;
  Batcher batcher(callee, op.attributes.mapped_count(), builder,
                  known_count ? builder.constant(known_count) : parameters[0]);
  finish_as(builder, batcher.run(part(parameters, 1)), types_of(caller, op.results));
  return result;
}

}  // namespace msc::grad
