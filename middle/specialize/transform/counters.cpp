#include "middle/specialize/transform/counters.h"

#include <algorithm>

#include "middle/ir/edit.h"
#include "middle/ir/walk.h"
#include "middle/ops/clone.h"
#include "middle/ops/silence.h"
#include "middle/renormalize/dataflow.h"
#include "middle/renormalize/rebuild.h"
#include "middle/renormalize/renormalize.h"
#include "middle/specialize/control/lift.h"
#include "middle/specialize/trace/trace.h"
#include "support/extend.h"

namespace msc::specialize {
namespace {

using namespace ir;  // NOLINT(google-build-using-namespace)

// Takes out what would keep dead code alive. Errors are left to the lanes themselves, but for a Raise that may be the
// only end of a loop. A derivative gives way to its function, and its tangents or gradients become new parameters.
void strip(Function& f, Region& region, Substitution& replaced, bool is_in_loop) {
  const auto resolve = [&](Values& values) {
    for (ValueId& value : values)
      if (const auto found = replaced.find(value); found != replaced.end()) value = found->second;
  };
  std::vector<OpId> kept;
  for (const OpId id : region.ops) {
    Op& op = f[id];
    resolve(op.operands);
    if (op.code == Opcode::Grad || op.code == Opcode::Jvp) {
      Region& inner = op.regions[0];
      for (std::size_t i = 0; i < inner.arguments.size(); ++i) replaced[inner.arguments[i]] = op.operands[i];
      strip(f, inner, replaced, is_in_loop);
      extend(kept, inner.ops);
      std::size_t aux = op.attributes.output_count() * (op.code == Opcode::Grad ? 2 : 1);
      for (const ValueId result : op.results) {
        replaced[result] = aux < inner.yields.size()
                               ? inner.yields[aux++]
                               : f.body.arguments.emplace_back(new_argument(f, f.type_of(result)));
      }
    } else if (op.code != Opcode::Check && (op.code != Opcode::Raise || is_in_loop)) {
      for (Region& inner : op.regions) strip(f, inner, replaced, is_in_loop || op.code == Opcode::Loop);
      kept.push_back(id);
    }
  }
  region.ops = std::move(kept);
  resolve(region.yields);
}

// The values that depend on one parameter, in a function that has no dead code.
class Dependents {
 public:
  Dependents(const Function& f, ValueId parameter) : f_(f) {
    graph_.include(f);
    const auto connect = [&](ValueId from, ValueId to) { graph_.connect(graph_.node(f, from), graph_.node(f, to)); };
    walk(f, f.body, [&](OpId, const Op& op) {
      if (is_control(op)) return renormalize::for_each_copy(f, op, connect);
      for (const ValueId operand : op.operands)
        for (const ValueId result : op.results) connect(operand, result);
    });
    marks_ = graph_.unmarked();
    marks_[graph_.node(f, parameter)] = 1;
    graph_.spread_forward(marks_);
  }

  bool has(ValueId value) const { return marks_[graph_.node(f_, value)] != 0; }

  // Whether each of them is the parameter plus something else.
  bool are_sums() const {
    bool are = true;
    walk(f_, f_.body, [&](OpId, const Op& op) { are = are && keeps_sums(op); });
    return are;
  }

 private:
  static bool is_control(const Op& op) { return op.code == Opcode::If || op.code == Opcode::Loop; }

  std::ptrdiff_t count(std::span<const ValueId> values) const {
    return std::ranges::count_if(values, [&](ValueId value) { return has(value); });
  }

  bool keeps_sums(const Op& op) const {
    if (is_control(op)) {
      bool keeps = !has(renormalize::condition_of(f_, op));
      renormalize::for_each_copy(f_, op, [&](ValueId from, ValueId to) {
        keeps = keeps && (!has(to) || has(from) || f_[from].kind == ValueInfo::Kind::Undef);
      });
      return keeps;
    }
    const std::ptrdiff_t read = count(op.operands);
    switch (op.code) {
      case Opcode::Test: return true;
      case Opcode::Add: return read <= 1;
      case Opcode::AddAt:
      case Opcode::ScatterAdd: return read == (has(op.operands[0]) ? 1 : 0);
      case Opcode::Select: return read == 0 || (read == 2 && !has(op.operands[0]));
      default: return read == 0 && count(captured_values(f_, op)) == 0;
    }
  }

  const Function& f_;
  renormalize::Dataflow graph_;
  renormalize::Dataflow::Marks marks_;
};

bool only_advances(const Function& f, std::span<const ValueId> counters) {
  for (std::size_t i = 0; i < counters.size(); ++i) {
    const Dependents dependents(f, counters[i]);
    for (std::size_t j = 0; j < counters.size(); ++j)
      if (dependents.has(f.body.yields[j]) != (i == j)) return false;
    if (!dependents.are_sums()) return false;
  }
  return true;
}

}  // namespace

std::optional<Region> counting_slice(const Region& lane, std::size_t counters) {
  tracing::Trace& trace = *tracing::Trace::current();
  bool calls = false;
  walk(trace.function, lane,
       [&](OpId, const Op& op) { calls = calls || op.code == Opcode::Call || op.code == Opcode::HostCall; });
  if (calls) return std::nullopt;

  const std::span ends = std::span(lane.yields).last(counters);
  const Region whole{lane.arguments, lane.ops, {ends.begin(), ends.end()}};
  const Values captures = free_values(trace.function, whole);
  Module module;
  Function& f = module.functions.emplace_back(function_of(trace.function, whole, captures));
  const std::size_t parameters = f.body.arguments.size();
  Substitution replaced;
  strip(f, f.body, replaced, /*is_in_loop=*/false);
  silence(f, f.body);
  renormalize::rebuild(module, f, {.erase_markers = true});
  renormalize::renormalize(module, f);

  f.body.arguments.resize(parameters);
  const bool needs_derivative = !free_values(f, f.body).empty();
  if (needs_derivative || !only_advances(f, std::span(f.body.arguments).first(lane.arguments.size()).last(counters)))
    return std::nullopt;

  trace.builder.open();
  Values arguments = add_arguments(trace.builder, types_of(trace.function, lane.arguments));
  extend(arguments, captures);
  return trace.builder.close(Cloner(f, trace.builder).splice(f.body, arguments));
}

}  // namespace msc::specialize
