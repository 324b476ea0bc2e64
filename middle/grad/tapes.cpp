#include "middle/grad/tapes.h"

#include <algorithm>
#include <limits>
#include <set>

#include "middle/grad/emit.h"
#include "middle/ir/walk.h"
#include "middle/renormalize/calls.h"
#include "middle/renormalize/dataflow.h"
#include "middle/renormalize/tags.h"

namespace msc::grad {

using namespace ir;
using renormalize::known_tag;

namespace {

constexpr std::int64_t kMeter = 0;
constexpr std::int64_t kBufferBytes = 128;  // What a tensor that is not held in the tape itself costs beyond its data.
constexpr double kUnbounded = std::numeric_limits<double>::infinity();

// Such an operation reads the variable as operand 0, and writes it as result 0.
Attributes naming(std::int64_t variable) { return {.ints = {variable}, .purpose = Purpose::TapeVariable}; }

bool names_variable(const Op& op) { return op.attributes.purpose == Purpose::TapeVariable; }

// A bound on a loop's trips, from a condition `i < n` on a counter that rises from a known start.
double most_trips(const Function& f, const Op& loop, ValueId condition) {
  if (const Op* both = producer(f, condition, Opcode::And))
    return std::min(most_trips(f, loop, both->operands[0]), most_trips(f, loop, both->operands[1]));
  const Op* less = producer(f, condition, Opcode::Lt);
  const Region& trip = loop.regions[0];
  const auto counter = less ? std::ranges::find(trip.arguments, less->operands[0]) : trip.arguments.end();
  if (counter == trip.arguments.end()) return kUnbounded;
  const std::size_t i = counter - trip.arguments.begin();
  const Op* step = producer(f, trip.yields[i]);
  const bool rises = step && (step->code == Opcode::Add || step->code == Opcode::AddExact) &&
                     step->operands[0] == *counter && known_tag(f, step->operands[1]) > 0;
  const std::optional<std::int64_t> first = known_tag(f, loop.operands[i]);
  const std::optional<std::int64_t> end = known_tag(f, less->operands[1]);
  return rises && first && end ? std::max(1.0, static_cast<double>(*end) - static_cast<double>(*first)) : kUnbounded;
}

}  // namespace

Tapes::Tapes(Module& module, bool metered) : module_(module), metered_(metered), types_{Type::scalar(DType::I64)} {}

OpId Tapes::new_pop(Function& function, const Type* element) {
  const Type* type = types_.emplace_back(Type::stack(element));
  return new_op(function, Opcode::Pop, {new_undef(function, type)}, {type, element}, naming(std::ssize(types_) - 1));
}

void Tapes::append_pushes(Function& function, Region& region, const Values& values, std::span<const OpId> pops) {
  const auto append = [&](Opcode code, Values operands, const Type* type, const Attributes& attributes = {}) {
    region.ops.push_back(new_op(function, code, std::move(operands), {type}, attributes));
    return function[region.ops.back()].results[0];
  };
  const Type* integer = types_[kMeter];
  std::int64_t known_bytes = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Type* type = function.type_of(values[i]);
    const auto element_bytes = static_cast<std::int64_t>(size_of(type->dtype));
    known_bytes += type->rank() > 0 ? kBufferBytes : 0;
    if (type->is_static()) {
      known_bytes += element_bytes * type->count();
    } else if (metered_) {
      ValueId bytes = new_index(function, element_bytes);
      for (std::int64_t axis = 0; axis < std::ssize(type->shape); ++axis)
        bytes = append(Opcode::Mul, {bytes, append(Opcode::Dim, {values[i]}, integer, {.ints = {axis}})}, integer);
      append(Opcode::Add, {new_undef(function, integer), bytes}, integer, naming(kMeter));
    }
    append(Opcode::Push, {function[pops[i]].operands[0], values[i]}, Type::stack(type), function[pops[i]].attributes);
  }
  if (metered_ && !values.empty())
    append(Opcode::Add, {new_undef(function, integer), new_index(function, known_bytes)}, integer, naming(kMeter));
}

double Tapes::most_bytes(const Function& function, const Op& op) const {
  if (op.code == Opcode::Add && names_variable(op)) {
    const std::optional<std::int64_t> bytes = known_tag(function, op.operands[1]);
    return bytes ? static_cast<double>(*bytes) : kUnbounded;
  }
  if (op.code == Opcode::Call) return variables_of(function, op).empty() ? 0 : kUnbounded;
  double bytes = 0;
  for (const Region& region : op.regions)
    for (const OpId inner : region.ops) bytes += most_bytes(function, function[inner]);
  if (op.code != Opcode::Loop || bytes == 0) return bytes;
  return bytes * most_trips(function, op, renormalize::condition_of(function, op));
}

std::vector<Tapes::Variable> Tapes::variables_of(const Function& function, const Op& op) const {
  std::set<Variable> variables;
  renormalize::may_run(module_, function, op, [&](const Op& inner) {
    if (names_variable(inner)) variables.insert(inner.attributes.variable());
    return false;
  });
  return {variables.begin(), variables.end()};
}

void Tapes::thread(Function& function) {
  const std::vector<Variable> variables =
      variables_of(function, {.code = Opcode::Call, .attributes = {.name = function.name}});
  thread(function, function.body, variables, {}, /*as_arguments=*/true);
  for (const Variable variable : variables) function.result_types.push_back(types_[variable]);
}

std::size_t Tapes::thread(Function& function, OpId forward, OpId backward) {
  Current current;
  for (const Variable variable : variables_of(function, function[forward]))
    current[variable] = variable == kMeter ? new_index(function, 0) : new_undef(function, types_[variable]);
  thread(function, forward, current);
  thread(function, backward, current);
  return current.size() - current.count(kMeter);
}

void Tapes::thread(Function& function, OpId id, Current& current) {
  Op& op = function[id];
  if (names_variable(op)) {
    op.operands[0] = std::exchange(current.at(op.attributes.variable()), op.results[0]);
    return;
  }
  if (op.regions.empty() && op.code != Opcode::Call) return;
  const std::vector<Variable> variables = variables_of(function, op);
  if (variables.empty()) return;
  for (Region& region : op.regions) thread(function, region, variables, current, op.code == Opcode::Loop);
  for (const Variable variable : variables) {
    if (op.code != Opcode::If) op.operands.push_back(current.at(variable));
    current[variable] = add_result(function, id, types_[variable]);
  }
}

void Tapes::thread(Function& function, Region& region, const std::vector<Variable>& variables, Current current,
                   bool as_arguments) {
  const auto pass_on = [&](Values& values) {
    for (const Variable variable : variables) values.push_back(current.at(variable));
  };
  if (as_arguments) {
    for (const Variable variable : variables) current[variable] = new_argument(function, types_[variable]);
    pass_on(region.arguments);
  }
  for (const OpId id : region.ops)
    function[id].code == Opcode::Test ? pass_on(function[id].operands) : thread(function, id, current);
  pass_on(region.yields);
}

void Tapes::forget_variables(Function& function) {
  for (Op& op : function.ops)
    if (names_variable(op)) op.attributes = {};
}

}  // namespace msc::grad
