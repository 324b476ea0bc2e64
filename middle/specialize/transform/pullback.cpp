// vjp and linearize. The linear map that each returns keeps the function's IR and the values that it read, so it can be
// called at any time and in any trace, whatever has been written since, and repeats none of the function's effects.
#include "middle/ir/edit.h"
#include "middle/ir/walk.h"
#include "middle/ops/clone.h"
#include "middle/ops/silence.h"
#include "middle/renormalize/conform.h"
#include "middle/specialize/cache/cache.h"
#include "middle/specialize/transform/seeds.h"
#include "middle/specialize/transform/transforms.h"
#include "middle/specialize/transform/trees.h"

namespace msc::specialize {
namespace {

class SavedFunction : public Object {
 public:
  SavedFunction() : Object(Kind::Other, py::types.object) {}
  bool is_mutable() const override { return false; }

  ir::Function function;  // Of the differentiated values, and then of the captured ones.
  std::deque<ir::Function> callees;
  std::vector<std::shared_ptr<HostFunction>> host_functions;
  bool is_recorded = !py::staging;
};

// The fields of a linear map's state. It is a tuple, so a guard sees the tensors in it, and a compiled map serves any.
enum Field : std::uint8_t { kSaved, kOperands, kCaptures, kOutputs, kInputs, kWeights };

constexpr std::string_view kQuiet = ".quiet";  // Ends the name of a function's copy that does not print.

Value arrays_of(std::span<const ValueId> values) {
  std::vector<Value> arrays;
  for (const ValueId value : values)
    arrays.emplace_back(py::make<Array>(tracing::array_class(), Trace::current()->data_of(value)));
  return py::make_tuple(std::move(arrays));
}

std::vector<Ref<Array>> differentiable_in(const Value& outputs) {
  std::vector<Ref<Array>> tensors = tensors_in(outputs);
  std::erase_if(tensors, [](const Ref<Array>& tensor) { return tensor->read()->dtype() == DType::Bool; });
  return tensors;
}

const SavedFunction& saved_in(const Value& state) {
  return static_cast<const SavedFunction&>(*state.as<py::Tuple>()->items()[kSaved].object());
}

// A region of the current trace that computes the function again from `operands`.
ir::Region replayed(const Value& state, const ir::Values& operands) {
  const SavedFunction& saved = saved_in(state);
  if (py::staging && !saved.host_functions.empty()) py::escape("it pulls a gradient back through host code");
  Trace& trace = *Trace::current();
  for (const ir::Function& callee : saved.callees) trace.add_callee(callee);
  extend(trace.host_functions, saved.host_functions);

  const ir::Values captures = values_in(state.as<py::Tuple>()->items()[kCaptures]);
  ir::Builder& builder = trace.builder;
  builder.open();
  ir::Values arguments = add_arguments(builder, types_of(trace.function, operands));
  assume_same_shapes(arguments, operands);
  extend(arguments, captures);
  // The caller's specialization may have left extents to run time that this one fixed.
  arguments =
      renormalize::conform(builder, std::move(arguments), types_of(saved.function, saved.function.body.arguments));
  return builder.close(ir::Cloner(saved.function, builder).splice(saved.function.body, arguments));
}

Value pull_back(const py::Args& args) {
  const std::vector<Value>& state = args[0].as<py::Tuple>()->items();
  const EnsureTrace ensured;
  const ir::Values seeds = values_in(py::make_tuple(seed_outputs(state[kOutputs], args[1]).seeds));
  const ir::Values operands = values_in(state[kOperands]);
  ir::Region region = replayed(args[0], operands);
  extend(region.yields, seeds);
  const ir::Values gradients = append_grad(operands, std::move(region), seeds.size(), {});
  const auto [by_input, by_weight] = Wrt(state[kInputs], state[kWeights]).split(gradients);
  return py::make_tuple({by_input, by_weight});
}

Value push_forward(const py::Args& args) {
  const std::vector<Value>& state = args[0].as<py::Tuple>()->items();
  const EnsureTrace ensured;
  Trace& trace = *Trace::current();
  const ir::Values outputs = values_of(differentiable_in(state[kOutputs]));
  const ir::Values operands = values_in(state[kOperands]);
  ir::Region region = replayed(args[0], operands);
  const ir::Values yields = region.yields;
  const ir::Values tangents = append_jvp(operands, values_in(args[1]), std::move(region), yields, {});
  assume_same_shapes(tangents, outputs);
  auto next = tangents.begin();
  return map_tensors(state[kOutputs], [&](Array& output) {
    const DataRef y = output.read();
    return make_like(output, y->dtype() == DType::Bool ? tracing::apply(Opcode::Ne, {y, y}) : trace.data_of(*next++));
  });
}

using LinearMap = Value (*)(const py::Args& args);

// Called from the host, the map of a specialized function is compiled too.
template <LinearMap kMap>
Value call_map(const py::Args& args) {
  args.expect("a linear map", 2, 2);
  const SavedFunction& saved = saved_in(args[0]);
  if (tracing::is_tracing() || saved.is_recorded) return kMap(args);
  static const auto& body = *new Value(py::make<py::Native>("linear_map"_name, kMap));
  return call_compiled(py::make<py::Method>(body, args[0]), args.rest(), {});
}

template <LinearMap kMap>
Value linear_map(const Value& state) {
  static const auto& callable = *new Value(py::make<py::Native>("linear_map"_name, call_map<kMap>));
  return py::make<py::Method>(callable, state);
}

// Whether the program has given a derivative that only reverse mode is sure to take.
bool has_backward_rule(const ir::Function& function) {
  const auto is_one = [](const ir::Op& op) {
    return op.code == Opcode::Custom && op.attributes.purpose != ir::Purpose::Tangent;
  };
  return !ir::find_ops(function, is_one).empty();
}

struct Run {
  Value outputs;
  Value aux;
  Value state;
};

Run run_once(TransformScope::Kind kind, const Value& fn, const Value& inputs, const Value& weights) {
  const EnsureTrace ensured;
  Trace& trace = *Trace::current();
  const Wrt wrt(inputs, weights);
  TransformScope scope(kind);
  const Value returned = scope.run([&] { return wrt.call(scope, fn); });
  const Value outputs = py::get_item(returned, Value::integer(0));
  const ir::Region region = scope.close(values_of(differentiable_in(outputs)), {});

  const auto saved = py::make<SavedFunction>();
  std::vector<OutlinedFunction> none;
  saved->callees = lift_functions(trace.function, region, none, trace.callees);
  const ir::Values captures = ir::free_values(trace.function, region);
  saved->function = function_of(trace.function, region, captures);
  saved->host_functions = trace.host_functions;
  // The function has run once, and has printed then.
  ir::silence(saved->function, saved->function.body, kQuiet);
  for (const ir::Function& callee : std::deque(saved->callees)) {
    ir::Function& quiet = saved->callees.emplace_back(callee);  // A `bprop` still calls the original.
    quiet.name += kQuiet;
    ir::silence(quiet, quiet.body, kQuiet);
  }

  const Value state =
      py::make_tuple({saved, arrays_of(scope.operands), arrays_of(captures),
                      map_tensors(outputs, [](Array& y) { return make_like(y, y.read()); }), inputs, weights});
  return {outputs, py::get_item(returned, Value::integer(1)), state};
}

}  // namespace

Value vjp(const Value& fn, const Value& inputs, const Value& weights) {
  const Run run = run_once(TransformScope::Kind::Pullback, fn, inputs, weights);
  return py::make_tuple({run.outputs, run.aux, linear_map<pull_back>(run.state)});
}

Value linearize(const Value& fn, const Value& inputs) {
  const Run run = run_once(TransformScope::Kind::Pushforward, fn, inputs, py::make_tuple({}));
  const SavedFunction& saved = saved_in(run.state);
  const bool prefers_reverse =
      has_backward_rule(saved.function) || std::ranges::any_of(saved.callees, has_backward_rule);
  return py::make_tuple({run.outputs, run.aux, linear_map<push_forward>(run.state), linear_map<pull_back>(run.state),
                         Value::boolean(prefers_reverse)});
}

}  // namespace msc::specialize
