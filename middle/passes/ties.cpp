#include "middle/passes/ties.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>
#include <utility>

#include "middle/ops/clone.h"
#include "middle/ops/primitives/matrix_terms.h"
#include "middle/ops/primitives/spectral.h"
#include "middle/ops/silence.h"

namespace msc::passes {
namespace {

using namespace ir;
using enum Opcode;

constexpr std::size_t kMostRepeated = 400;  // The most operations that the new term may compile again.

bool is_derivative(const Op& op) { return op.code == Grad || op.code == Jvp; }
// A *system* is the result of a decomposition: its values, with its vectors stacked below them.
bool is_system(const Op& op) { return op.code == Eigh || op.code == Svd; }

enum class Part : std::uint8_t { Values, Vectors, Both };

// Which part of a system an operation reads. The values are row 0.
Part part_read(const Function& function, const Op& op) {
  if (op.code != Slice) return Part::Both;
  const Tensor& first_row = function[op.operands[function.type_of(op.operands[0])->rank() - 1]].constant;
  return first_row && first_row.int_at(0) == 0 ? Part::Values : Part::Vectors;
}

// An operation's operands, and the values that its regions capture.
Values inputs_of(const Function& function, const Op& op) {
  Values inputs = captured_values(function, op);
  inputs.insert(inputs.begin(), op.operands.begin(), op.operands.end());
  return inputs;
}

// Where the tangent of a part of a system goes, among the operations of the derivative's own region. Whatever enters
// control flow is taken to reach all of its results.
class Reach {
 public:
  Reach(const Function& function, const Op& derivative, ValueId system, Part part) : values_{system} {
    const Region& body = derivative.regions[0];
    for (const OpId id : body.ops) {
      const Op& op = function[id];
      const Values inputs = inputs_of(function, op);
      const auto passes = [&](std::size_t i) {
        if (!has(inputs[i])) return false;
        if (!primitive(op.code).is_tensor_primitive()) return true;
        const Part read = inputs[i] == system ? part_read(function, op) : part;
        return passes_tangent(function, op, i) && (part == Part::Both || read == Part::Both || read == part);
      };
      if (op.results.empty() || std::ranges::none_of(std::views::iota(std::size_t{0}, inputs.size()), passes)) continue;
      values_.insert(op.results.begin(), op.results.end());
      ops.push_back(id);
    }
    for (std::int64_t i = 0; i < derivative.attributes.output_count(); ++i)
      if (has(body.yields[i]) && is_float(function.type_of(body.yields[i])->dtype)) outputs.push_back(i);
  }

  bool has(ValueId value) const { return values_.contains(value); }

  std::vector<OpId> ops;
  std::vector<std::size_t> outputs;  // Positions in what the region yields.

 private:
  std::unordered_set<ValueId> values_;
};

// Whether the operations may run a second time, under one more derivative.
bool can_repeat(const Function& function, const std::vector<OpId>& ops) {
  constexpr Opcode kRefused[] = {Eigh, Svd, Eig, HostCall, Call, Custom};
  std::size_t count = 0;
  bool is_refused = false;
  walk(function, {.ops = ops}, [&](OpId, const Op& op) {
    ++count;
    is_refused |= std::ranges::count(kRefused, op.code) > 0;
  });
  return !is_refused && count <= kMostRepeated;
}

// A system whose values and vectors both reach the outputs of a derivative, which therefore need the limit at a tie.
struct Limit {
  OpId derivative;
  OpId system;
  Reach reach;
  Values outputs;  // As they were before any term was added.
};

// Tells each decomposition how to treat ties, and collects those that need the new term. `derivative` is the innermost
// Grad or Jvp around the region, and `order` is how many there are.
void mark(Function& function, const Region& region, OpId derivative, int order, std::vector<Limit>& limits) {
  for (const OpId id : region.ops) {
    Op& op = function[id];
    for (const Region& inner : op.regions)
      mark(function, inner, is_derivative(op) ? id : derivative, order + (is_derivative(op) ? 1 : 0), limits);
    if (!is_system(op)) continue;
    op.attributes.ints.assign(order > 1 ? 1 : 0, static_cast<std::int64_t>(AtTies::DivergeAtNoise));
    if (order != 1 || &region != function[derivative].regions.data()) continue;
    const auto reach_of = [&](Part part) { return Reach(function, function[derivative], op.results[0], part); };
    if (reach_of(Part::Vectors).outputs.empty()) continue;
    if (!reach_of(Part::Values).outputs.empty()) {
      Reach reach = reach_of(Part::Both);
      if (!can_repeat(function, reach.ops)) continue;
      Values outputs;
      for (const std::size_t position : reach.outputs) outputs.push_back(region.yields[position]);
      limits.push_back({derivative, id, std::move(reach), std::move(outputs)});
    }
    op.attributes.ints = {static_cast<std::int64_t>(AtTies::Skip)};
  }
}

// Appends the header's `jvp`: the derivatives of the outputs as the values move at the speeds 1, 2, ... Every other
// input is held constant, so that the outer derivative sees in them only the turning of the vectors.
Values append_response(Builder& b, const Limit& limit, Term system, const Ties& ties) {
  const Function& function = b.function();
  const ValueId one = b.index(1);
  const Term values = rows_of(system, b.index(0), one);
  const Term vectors = rows_of(system, one, b.dim(ties.turning.value(), row_axis(system))) + ties.turning;
  b.open();
  Cloner copies(function, b);
  copies.bind(function[limit.system].results[0], stack_rows({{b, b.add_argument(values.type())}, vectors}).value());
  for (const OpId id : limit.reach.ops) {
    for (const ValueId operand : inputs_of(function, function[id])) {
      if (!limit.reach.has(operand) && function.type_of(operand)->is_tensor() &&
          is_float(function.type_of(operand)->dtype))
        copies.bind(operand, b.apply(StopGradient, {operand}));
    }
    copies.clone(function[id]);
  }
  Region region = b.close(copies(limit.outputs));
  silence(b.function(), region);
  const OpId response = b.append(Jvp, {values.value(), ties.tags.value()}, types_of(function, region.yields),
                                 {.ints = {std::ssize(limit.outputs)}}, {region});
  return function[response].results;
}

void add_term(Builder& b, const Limit& limit) {
  Function& function = b.function();
  const Op& op = function[limit.system];
  Region& body = function[limit.derivative].regions[0];
  Values yields = body.yields;
  b.reopen(body);
  b.set_location(op.location);
  const Term system = emit(StopGradient, {{b, op.results[0]}});
  const auto change_of = [&](std::size_t part) {
    if (part == op.operands.size()) return Term();
    const Term matrix(b, op.operands[part]);
    return emit(Retie, {matrix.like(0), matrix});
  };
  const Ties ties = ties_of(op.code, system, {change_of(0), change_of(1)});

  Values zeros;
  b.open();
  for (const ValueId output : limit.outputs) zeros.push_back(Term(b, output).like(0).value());
  const Region without = b.close(zeros);
  b.open();
  const Region with = b.close(append_response(b, limit, system, ties));
  const OpId terms = b.append(If, {ties.exist.value()}, types_of(function, zeros), {}, {without, with});

  for (std::size_t i = 0; i < limit.outputs.size(); ++i) {
    ValueId& output = yields[limit.reach.outputs[i]];
    output = b.apply(Retie, {output, b.apply(Add, {output, function[terms].results[i]})});
  }
  body = b.close(std::move(yields));
}

}  // namespace

void resolve_ties(Module& module) {
  Function& function = module.entry();  // Only its operations are sure to be beneath no further derivative.
  std::vector<Limit> limits;
  mark(function, function.body, {}, 0, limits);
  if (limits.empty()) return;
  // The Builder must not share the body's operations, since some come after the derivative: so they are hidden from it.
  std::vector<OpId> ops = std::exchange(function.body.ops, {});
  Builder builder(function);
  for (const Limit& limit : limits) add_term(builder, limit);
  function.body.ops = std::move(ops);
}

}  // namespace msc::passes
