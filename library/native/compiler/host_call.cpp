// `_msc.host_call`: an ordered call of a library function from compiled or recorded code.
#include <map>

#include "library/native/compiler/natives.h"
#include "middle/ir/walk.h"
#include "support/extend.h"

namespace msc::compiler {
namespace {

// function(*settings, *tensors)
struct Target {
  Value function;
  std::vector<Value> settings;

  std::vector<ir::Tensor> operator()(std::span<const ir::Tensor> tensors) const {
    std::vector<Value> arguments = settings;
    for (const ir::Tensor& tensor : tensors) arguments.push_back(make_tensor(tracing::data_of(tensor)));
    std::vector<ir::Tensor> results;
    for (const Ref<Array>& result : tensors_in(call_with(function, arguments)))
      results.push_back(result->read()->peek());
    return results;
  }
};

// IR outlives the specialization that made it, as in a pullback. There are few targets, so they are kept for good.
std::int64_t id_of(const Target& target) {
  static auto& known = *new std::map<std::pair<const Object*, std::string>, HostFunction>;
  std::string settings;
  for (const Value& setting : target.settings) settings += py::repr(setting) + ',';
  return known.try_emplace({target.function.object(), std::move(settings)}, target).first->second.id;
}

Value host_call(const Value& function, const Value& settings, const Value& inputs, const Value& like) {
  const Target target{function, py::collect(settings)};
  if (!target.function.is_object() || std::ranges::any_of(target.settings, &Value::is_symbolic))
    py::escape("the settings of a collective operation are known only at run time");
  Trace* const trace = Trace::current();
  if (!trace) {
    std::vector<Value> arguments = target.settings;
    extend(arguments, py::collect(inputs));
    return call_with(target.function, arguments);
  }

  const ir::Values operands = values_in(inputs);
  const ir::Values models = values_in(like);
  std::vector<ir::Tensor> computed;
  if (trace->is_recorded()) {
    for (const ValueId operand : operands) computed.push_back(trace->tensor_of(operand));
    computed = target(computed);
  }
  trace->locate();
  const ir::OpId op = trace->builder.append(Opcode::HostCall, operands, ir::types_of(trace->function, models),
                                            {.ints = {id_of(target)}});
  const ir::Values results = trace->function[op].results;
  assume_same_shapes(results, models);
  for (std::size_t i = 0; i < computed.size(); ++i) trace->remember(results[i], std::move(computed[i]));
  return with_values(like, results);
}

}  // namespace

void define_host_call(py::Module& module) { define(module, "host_call", host_call); }

}  // namespace msc::compiler
