// Functions whose gradient the program gives itself.
#include "middle/ir/walk.h"
#include "middle/specialize/derive.h"
#include "middle/specialize/nests.h"

namespace msc::specialize {
namespace {

// A call of the program's backward function. The nests give only the form of its arguments.
struct Backward {
  Value function;
  Value inputs;
  Value outputs;

  // On the inputs, the outputs and their gradients, flat. Gives a tuple with a gradient for each input.
  Value operator()(std::span<const DataRef> data) const {
    std::size_t next = 0;
    const auto fill = [&](const Value& nest) {
      return map_tensors(nest, [&](Array& model) { return make_like(model, data[next++]); });
    };
    const Value given = fill(inputs);
    const std::size_t count = next;
    const Value out = fill(outputs);
    const std::vector<Ref<Array>> gradients = tensors_in(py::call(function, {given, out, fill(outputs)}));
    if (gradients.size() != count)
      py::raise("TypeError", "'bprop' gave {} gradients for {} tensors", gradients.size(), count);
    std::vector<Value> fitted;
    for (std::size_t i = 0; i < count; ++i)
      fitted.push_back(
          seed_outputs(make_like(*gradients[i], cast(data[i], gradient_type(*data[i]))), gradients[i]).seeds[0]);
    for (std::size_t i = 0; i < count; ++i)
      fitted[i] = make_like(*gradients[i], cast(fitted[i].as<Array>()->read(), data[i]->dtype()));
    return py::make_tuple(std::move(fitted));
  }

  static DType gradient_type(const Data& input) { return input.dtype() == DType::Bool ? DType::I8 : input.dtype(); }
};

int open_backwards = 0;

// A backward function has one derivative fewer to come than its forward function. Counting them ends the nesting where
// a backward function calls its own forward function. A pullback may yet be differentiated, by a caller that is unseen.
bool may_be_differentiated() {
  int orders = 0;
  for (const Level::Kind kind : Level::open())
    orders += Level::is_deferred(kind) ? 2 : kind == Level::Kind::Gradient || kind == Level::Kind::Tangent ? 1 : 0;
  return open_backwards == 0 ? !Level::open().empty() : orders > open_backwards;
}

ir::Region staged_backward(const Backward& backward, Level& forward, std::span<const ir::Type* const> results) {
  Trace& trace = *Trace::current();
  Specializer& specializer = Specializer::current();
  const std::size_t saved = forward.aux_pattern().leaves.size();
  Level level(Level::Kind::Custom);
  const Value gradients = level.run([&] {
    ir::Values arguments;
    for (const ValueId operand : forward.operands)
      arguments.push_back(trace.builder.add_argument(trace.builder.type_of(operand)));
    assume_same_shapes(arguments, forward.operands);
    ir::Values outputs;
    ir::Values seeds;
    for (const ir::Type* type : results) outputs.push_back(trace.builder.add_argument(type));
    for (const ir::Type* type : results) seeds.push_back(trace.builder.add_argument(type));
    assume_same_shapes(seeds, outputs);
    arguments.insert(arguments.end(), outputs.begin(), outputs.end() - static_cast<std::ptrdiff_t>(saved));
    arguments.insert(arguments.end(), seeds.begin(), seeds.end() - static_cast<std::ptrdiff_t>(saved));
    std::vector<DataRef> data;
    for (const ValueId argument : arguments) data.push_back(trace.data_of(argument));

    forward.replay(std::span(outputs).last(saved));  // It sees what the forward function stored.
    const Checkpoint start = specializer.checkpoint();
    Exits exits = specializer.converge([&] { return Exits::only(Flow::Next, backward(data)); });
    const bool writes = !specializer.journal.written_since(start.scope.mark).empty() ||
                        std::ranges::any_of(exits.ways, [](const Exit& way) { return !way.heap.empty(); });
    if (writes) py::escape("a `bprop` or a hook writes to something outside it");
    specializer.commit(start);
    // It is an error only if the gradient is asked for.
    if (exits.is_only(Flow::Raise)) specializer.raise_at_run_time(exits.ways[0].value, /*is_sure=*/false);
    return exits.is_only(Flow::Next) ? exits.ways[0].value : backward.inputs;
  });
  return level.discard(values_of(tensors_in(gradients)));
}

// For one gradient of host code, the function is called back when that is computed, and may do anything.
ir::Region host_backward(const Backward& backward, std::span<const ir::Type* const> inputs,
                         std::span<const ir::Type* const> outputs) {
  const auto function = std::make_shared<HostFunction>([backward](std::span<const ir::Tensor> tensors) {
    std::vector<DataRef> data;
    for (const ir::Tensor& tensor : tensors) data.push_back(tracing::data_of(tensor));
    std::vector<ir::Tensor> gradients;
    for (const Ref<Array>& gradient : tensors_in(backward(data))) gradients.push_back(gradient->read()->peek());
    return gradients;
  });
  Recording::host_functions().push_back(function);
  ir::Builder& builder = Trace::current()->builder;
  builder.open();
  ir::Values arguments;
  for (const auto& types : {inputs, outputs, outputs})
    for (const ir::Type* type : types) arguments.push_back(builder.add_argument(type));
  return builder.close(
      builder.function()[builder.append(Opcode::HostCall, arguments, inputs, {.ints = {function->id}})].results);
}

// For more, it is recorded now, on gradients that stand in for the real ones and so must not be looked at.
ir::Region recorded_backward(const Backward& backward, const ir::Values& inputs, const ir::Values& outputs) {
  Trace& trace = *Trace::current();
  Level level(Level::Kind::Custom);
  const Value gradients = level.run([&] {
    std::vector<DataRef> data;
    for (const ir::Values& values : {inputs, outputs})
      for (const ValueId value : values) data.push_back(level.argument(trace.data_of(value)));
    const std::size_t first_seed = trace.function.values.size();
    for (const ValueId output : outputs)
      data.push_back(level.argument(filled_like(tracing::data_of(trace.tensor_of(output)), 1)));
    const Setting watching(trace.on_recorded_read, [first_seed](ValueId value) {
      if (static_cast<std::size_t>(value) >= first_seed)
        py::raise("NotImplementedError",
                  "a `bprop` that reads its gradient as host data has no forward or second derivative");
    });
    return backward(data);
  });
  return level.close(values_of(tensors_in(gradients)), {});
}

}  // namespace

Value custom(const py::Args& args) {
  args.expect("custom", 3, 3);
  if (!may_be_differentiated()) return call_with(args[0], args[2].as<py::Tuple>()->items());
  Trace& trace = *Trace::current();
  Level level(Level::Kind::Custom);
  const Value output = level.run([&] { return call_with(args[0], stand_ins(level, args[2])); });
  const ir::Values outputs = values_of(tensors_in(output));
  const DataRef placeholder = tracing::from_index(Value::integer(0));
  const Value form = map_tensors(output, [&](Array& model) { return make_like(model, placeholder); });
  std::vector<ir::Region> regions;
  regions.push_back(level.close(outputs, form));

  std::vector<const ir::Type*> types = ir::types_of(trace.function, outputs);
  std::ranges::copy(level.aux_pattern().types(), std::back_inserter(types));
  const Backward backward{args[1], args[2], form};
  const Setting nested(open_backwards, open_backwards + 1);
  const bool is_one_gradient = Level::open().size() == 1 && Level::open()[0] != Level::Kind::Tangent &&
                               Level::open()[0] != Level::Kind::Pushforward;
  regions.push_back(py::staging       ? staged_backward(backward, level, types)
                    : is_one_gradient ? host_backward(backward, ir::types_of(trace.function, level.operands), types)
                                      : recorded_backward(backward, level.operands, outputs));
  trace.locate();
  const ir::Values& results =
      trace.function[trace.builder.append(Opcode::Custom, level.operands, types, {}, std::move(regions))].results;
  for (std::size_t i = 0; i < outputs.size() && trace.is_recorded(); ++i)
    trace.remember(results[i], trace.tensor_of(outputs[i]));
  return with_values(level.replay(std::span(results).subspan(outputs.size())), results);
}

}  // namespace msc::specialize
