// vjp. Its pullback keeps the function's IR and the values that it read, so it can be called at any time and in any
// trace, whatever has been written since.
#include "middle/ir/walk.h"
#include "middle/ops/clone.h"
#include "middle/specialize/cache.h"
#include "middle/specialize/derive.h"
#include "middle/specialize/nests.h"

namespace msc::specialize {
namespace {

class Extracted : public Object {
 public:
  Extracted() : Object(py::Kind::Other, py::types.object) {}
  bool is_mutable() const override { return false; }

  ir::Function function;  // Of the differentiated values, and then of the captured ones.
  std::deque<ir::Function> callees;
  std::vector<std::shared_ptr<HostFunction>> host_functions;
  bool is_recorded = !py::staging;
};

// The fields of a pullback's state, which is a tuple.
enum Field : std::uint8_t { kExtracted, kOperands, kCaptures, kOutputs, kInputs, kWeights };

// The function has run once, and has printed then.
void remove_prints(ir::Function& function, ir::Region& region) {
  std::erase_if(region.ops, [&](ir::OpId id) { return function[id].code == Opcode::Print; });
  for (const ir::OpId id : region.ops) {
    ir::Op& op = function[id];
    for (ir::Region& inner : std::span(op.regions).first(op.code == Opcode::Custom ? 1 : op.regions.size()))
      remove_prints(function, inner);
  }
}

Value arrays_of(std::span<const ValueId> values) {
  std::vector<Value> arrays;
  for (const ValueId value : values)
    arrays.emplace_back(py::make<Array>(tracing::array_class(), Trace::current()->data_of(value)));
  return py::make_tuple(std::move(arrays));
}

Value pull_back(const py::Args& args) {
  const std::vector<Value>& state = args[0].as<py::Tuple>()->items();
  const auto& extracted = static_cast<const Extracted&>(*state[kExtracted].object());
  if (py::staging && !extracted.host_functions.empty()) py::escape("it pulls a gradient back through host code");
  const Recording recording;
  Trace& trace = *Trace::current();
  for (const ir::Function& callee : extracted.callees) {
    std::deque<ir::Function>& known = Recording::functions();
    if (std::ranges::find(known, callee.name, &ir::Function::name) == known.end()) known.push_back(callee);
  }
  std::ranges::copy(extracted.host_functions, std::back_inserter(Recording::host_functions()));

  const ir::Values seeds = values_of(tensors_in(py::make_tuple(seed_outputs(state[kOutputs], args[1]).seeds)));
  const ir::Values operands = values_of(tensors_in(state[kOperands]));
  const ir::Values captures = values_of(tensors_in(state[kCaptures]));
  trace.builder.open();
  ir::Values arguments;
  for (const ValueId operand : operands)
    arguments.push_back(trace.builder.add_argument(trace.builder.type_of(operand)));
  assume_same_shapes(arguments, operands);
  std::ranges::copy(captures, std::back_inserter(arguments));
  ir::Values yields = ir::Cloner(extracted.function, trace.builder).splice(extracted.function.body, arguments);
  std::ranges::copy(seeds, std::back_inserter(yields));
  const ir::Values gradients = append_grad(operands, trace.builder.close(std::move(yields)), seeds.size(), {});
  const auto [by_input, by_weight] = Wrt(state[kInputs], state[kWeights]).split(gradients);
  return py::make_tuple({by_input, by_weight});
}

Value call_pullback(const py::Args& args) {
  args.expect("pullback", 2, 2);
  const Value& extracted = args[0].as<py::Tuple>()->items()[kExtracted];
  if (tracing::is_tracing() || static_cast<const Extracted&>(*extracted.object()).is_recorded) return pull_back(args);
  static const auto& body = *new Value(py::make<py::Native>("pullback"_name, pull_back));
  return call_compiled(body, args, false, nullptr, extracted.object());
}

}  // namespace

Value vjp(const py::Args& args) {
  args.expect("vjp", 3, 3);
  const Recording recording;
  Trace& trace = *Trace::current();
  const Wrt wrt(args[1], args[2]);
  Level level(Level::Kind::Pullback);
  const Value returned = level.run([&] { return wrt.call(level, args[0]); });
  const Value outputs = py::get_item(returned, Value::integer(0));
  std::vector<Ref<Array>> tensors = tensors_in(outputs);
  std::erase_if(tensors, [](const Ref<Array>& tensor) { return tensor->read()->dtype() == DType::Bool; });
  const ir::Region region = level.close(values_of(tensors), {});

  const auto extracted = py::make<Extracted>();
  std::vector<OutlinedFunction> none;
  extracted->callees = lift_functions(trace.function, region, py::staging ? Specializer::current().functions : none,
                                      Recording::functions());
  const ir::Values captures = ir::free_values(trace.function, region);
  extracted->function = function_of(trace.function, region, captures);
  if (extracted->is_recorded) extracted->host_functions = Recording::host_functions();
  remove_prints(extracted->function, extracted->function.body);
  for (ir::Function& callee : extracted->callees) remove_prints(callee, callee.body);

  const Value state =
      py::make_tuple({extracted, arrays_of(level.operands), arrays_of(captures),
                      map_tensors(outputs, [](Array& y) { return make_like(y, y.read()); }), args[1], args[2]});
  static const auto& callable = *new Value(py::make<py::Native>("pullback"_name, call_pullback));
  return py::make_tuple({outputs, py::get_item(returned, Value::integer(1)), py::make<py::Method>(callable, state)});
}

}  // namespace msc::specialize
