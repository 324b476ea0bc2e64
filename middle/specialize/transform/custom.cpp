// Functions whose derivative the program gives itself. Each call becomes a Custom operation with two regions: the
// function, and its *rule*. A rule takes the inputs, the outputs and *seeds*. A backward rule maps the outputs'
// gradients to the inputs', and a tangent rule the inputs' tangents to the outputs'. It is specialized if the caller
// is, and else it is a call back to the host, or a recording where a higher order or the other mode needs one.
#include "frontend/objects/heap.h"
#include "middle/ir/walk.h"
#include "middle/ops/clone.h"
#include "middle/specialize/trace/environment.h"
#include "middle/specialize/transform/seeds.h"
#include "middle/specialize/transform/transforms.h"
#include "middle/specialize/transform/trees.h"

namespace msc::specialize {
namespace {

using Types = std::vector<const ir::Type*>;

// A call of the program's rule. The trees give only the form of its arguments.
struct Rule {
  Value function;
  Value inputs;
  Value outputs;
  bool is_forward = false;

  // On the inputs, the outputs and the seeds, flat. Gives a tuple with an image for each input, or for each output.
  Value operator()(std::span<const DataRef> data) const {
    std::size_t next = 0;
    const auto fill = [&](const Value& tree) {
      return map_tensors(tree, [&](Array& model) { return make_like(model, data[next++]); });
    };
    const Value given = fill(inputs);
    const std::size_t input_count = next;
    const Value out = fill(outputs);
    const std::span models = is_forward ? data.subspan(input_count, next - input_count) : data.first(input_count);
    const std::vector<Ref<Array>> images =
        tensors_in(py::call(function, {given, out, fill(is_forward ? inputs : outputs)}));
    if (images.size() != models.size())
      py::raise("TypeError", "'bprop' gave {} gradients for {} tensors", images.size(), models.size());
    std::vector<Value> fitted;
    for (std::size_t i = 0; i < images.size(); ++i) {
      const Seeded seeded = seed_outputs(make_like(*images[i], cast(models[i], gradient_type(*models[i]))), images[i]);
      fitted.push_back(make_like(*images[i], cast(seeded.seeds[0].as<Array>()->read(), models[i]->dtype())));
    }
    return py::make_tuple(std::move(fitted));
  }

  static DType gradient_type(const Data& input) { return input.dtype() == DType::Bool ? DType::I8 : input.dtype(); }
};

// Whether a derivative will be taken of the running code, so that a Custom needs its rule. Each rule that is running
// has used up one order, which ends the nesting where it calls its own function.
// A linear map counts as two orders, since a caller that is not yet seen may differentiate it. So does forward mode
// through a backward rule, which takes a gradient of the rule.
bool may_be_differentiated(bool is_forward) {
  using enum TransformScope::Kind;
  const Trace* trace = Trace::current();
  if (!trace || trace->rule_depth == 0) return trace && trace->transform;
  int orders = 0;
  for (const TransformScope::Kind kind : TransformScope::open()) {
    if (kind == Map || kind == Custom) continue;
    orders += TransformScope::is_deferred(kind) || (kind == Tangent && !is_forward) ? 2 : 1;
  }
  return orders > trace->rule_depth;
}

ir::Region staged_rule(const Rule& rule, TransformScope& forward, const Types& results) {
  Trace& trace = *Trace::current();
  Specializer& specializer = Specializer::current();
  const std::size_t saved = forward.aux_pattern().leaves.size();
  TransformScope scope(TransformScope::Kind::Custom);
  ir::Values images;  // Zeros for what the rule does not give.
  scope.run([&] {
    ir::Values arguments = add_arguments(trace.builder, types_of(trace.function, forward.operands));
    assume_same_shapes(arguments, forward.operands);
    const ir::Values outputs = add_arguments(trace.builder, results);
    const ir::Values models = rule.is_forward ? arguments : outputs;
    const ir::Values seeds = add_arguments(trace.builder, types_of(trace.function, models));
    assume_same_shapes(seeds, models);
    arguments.insert(arguments.end(), outputs.begin(), outputs.end() - static_cast<std::ptrdiff_t>(saved));
    arguments.insert(arguments.end(), seeds.begin(),
                     seeds.end() - static_cast<std::ptrdiff_t>(rule.is_forward ? 0 : saved));
    for (const ValueId model : rule.is_forward ? outputs : forward.operands)
      images.push_back(trace.value_of(*filled_like(trace.data_of(model), 0)));
    std::vector<DataRef> data;
    for (const ValueId argument : arguments) data.push_back(trace.data_of(argument));

    forward.replay(std::span(outputs).last(saved));  // It sees what the forward function stored.
    const Savepoint start = specializer.savepoint();
    Exits exits = specializer.evaluate([&] { return rule(data); });
    const bool writes = !specializer.journal.written_since(start.scope.mark).empty() ||
                        std::ranges::any_of(exits.ways, [](const Exit& way) { return !way.heap.empty(); });
    if (writes) py::escape("a custom derivative or a hook writes to something outside it");
    specializer.commit(start);
    // It is an error only if the gradient is asked for.
    if (exits.is_only(Flow::Raise)) specializer.raise_at_run_time(exits.ways[0].value, /*is_sure=*/false);
    if (exits.is_only(Flow::Next)) std::ranges::copy(values_in(exits.ways[0].value), images.begin());
    return Value::none();
  });
  return scope.discard(std::move(images));
}

// In host code, the function is called back when a gradient is computed, and may do anything.
ir::Region host_rule(const Rule& rule, const Types& inputs, const Types& outputs) {
  const auto function = std::make_shared<HostFunction>([rule](std::span<const ir::Tensor> tensors) {
    std::vector<DataRef> data;
    for (const ir::Tensor& tensor : tensors) data.push_back(tracing::data_of(tensor));
    std::vector<ir::Tensor> gradients;
    for (const Ref<Array>& gradient : tensors_in(rule(data))) gradients.push_back(gradient->read()->peek());
    return gradients;
  });
  Trace::current()->host_functions.push_back(function);
  ir::Builder& builder = Trace::current()->builder;
  builder.open();
  ir::Values arguments;
  for (const Types& types : {inputs, outputs, rule.is_forward ? inputs : outputs})
    extend(arguments, add_arguments(builder, types));
  const ir::Attributes site{.ints = {function->id}, .purpose = ir::Purpose::Bprop};
  return builder.close(
      builder.function()[builder.append(Opcode::HostCall, arguments, rule.is_forward ? outputs : inputs, site)]
          .results);
}

// Whether a recorded value was computed from one of the seeds.
bool depends_on(const ir::Function& function, ValueId value, const ir::Values& seeds) {
  std::unordered_set<ValueId> seen;
  for (ir::Values pending{value}; !pending.empty();) {
    const ValueId next = pending.back();
    pending.pop_back();
    if (std::ranges::count(seeds, next) > 0) return true;
    const ir::Op* op = ir::producer(function, next);
    if (!op || seeds.empty() || next < seeds.front() || !seen.insert(next).second) continue;
    extend(pending, op->operands);
    extend(pending, ir::captured_values(function, *op));
  }
  return false;
}

bool is_reverse(TransformScope::Kind kind) {
  return kind == TransformScope::Kind::Gradient || kind == TransformScope::Kind::Pullback;
}

// A hook that stored its gradient would hold the ones that it was recorded on, and not the real gradient.
void refuse_kept_gradients(const ir::Values& seeds) {
  Trace& trace = *Trace::current();
  bool is_kept = false;
  py::for_each_object([&](Object& object) {
    if (object.kind() != Kind::Data || !trace.has_recorded(static_cast<Data&>(object))) return;
    is_kept = is_kept || depends_on(trace.function, Trace::id_of(static_cast<Data&>(object)), seeds);
  });
  if (is_kept)
    py::raise("NotImplementedError", "a `bprop` or a hook that stores its gradient has no second derivative");
}

// A call back to the host has no derivative, so for a higher order the function is recorded now, with ones for the
// seeds. There is no region if it looks at their values.
std::optional<ir::Region> recorded_rule(const Rule& rule, const ir::Values& inputs, const ir::Values& outputs) {
  struct ReadsGradient {};
  Trace& trace = *Trace::current();
  ir::Values seeds;
  const auto record = [&] {
    TransformScope scope(TransformScope::Kind::Custom);
    const Value gradients = scope.run([&] {
      std::vector<DataRef> data;
      for (const ir::Values& values : {inputs, outputs})
        for (const ValueId value : values) data.push_back(scope.add_argument(trace.data_of(value)));
      for (const ValueId model : rule.is_forward ? inputs : outputs) {
        data.push_back(scope.add_argument(filled_like(tracing::data_of(trace.tensor_of(model)), 1)));
        seeds.push_back(Trace::id_of(*data.back()));
      }
      const ScopedValue watching(trace.on_recorded_read, [&](ValueId value) {
        if (depends_on(trace.function, value, seeds)) throw ReadsGradient{};
      });
      return rule(data);
    });
    return scope.close(values_in(gradients), {});
  };
  try {
    ir::Region region = record();
    if (std::ranges::any_of(TransformScope::open(), is_reverse)) refuse_kept_gradients(seeds);
    return region;
  } catch (const ReadsGradient&) {
    return std::nullopt;
  }
}

ir::Region rule_region(const Rule& rule, TransformScope& forward, const ir::Values& outputs, const Types& results) {
  Trace& trace = *Trace::current();
  const ScopedValue nested(trace.rule_depth, trace.rule_depth + 1);
  if (py::staging) return staged_rule(rule, forward, results);
  const bool is_one_gradient = TransformScope::open().size() == 1 && is_reverse(TransformScope::open()[0]);
  std::optional<ir::Region> recorded;
  if (!is_one_gradient || rule.is_forward) recorded = recorded_rule(rule, forward.operands, outputs);
  if (recorded) return std::move(*recorded);
  return host_rule(rule, ir::types_of(trace.function, forward.operands), results);
}

// If the function stored an output as well as returning it, the stored tensor must be the Custom's result too, so that
// its gradient goes to the backward function.
void link_stored_outputs(const Value& output, std::size_t first_value, const ir::Values& results) {
  Trace& trace = *Trace::current();
  const std::vector<Ref<Array>> tensors = tensors_in(output);
  for (std::size_t i = 0; i < tensors.size(); ++i) {
    Array& tensor = *tensors[i];
    if (tensor.base() || tracing::is_weight_class(tensor.cls())) continue;
    const DataRef data = tensor.read();
    if (trace.has_recorded(*data) && static_cast<std::size_t>(Trace::id_of(*data)) >= first_value)
      tensor.write(trace.data_of(results[i]));
  }
}

Value append_custom(FunctionRef<Value(TransformScope&)> run, Rule rule) {
  Trace& trace = *Trace::current();
  const std::size_t first_value = trace.function.values.size();
  TransformScope scope(TransformScope::Kind::Custom);
  const Value output = scope.run([&] { return run(scope); });
  const ir::Values outputs = values_in(output);
  const DataRef placeholder = from_index(Value::integer(0));
  rule.outputs = map_tensors(output, [&](Array& model) { return make_like(model, placeholder); });
  std::vector<ir::Region> regions{scope.close(outputs, rule.outputs)};
  const ir::Values yields = regions[0].yields;

  Types types = ir::types_of(trace.function, outputs);
  extend(types, scope.aux_pattern().types());
  regions.push_back(rule_region(rule, scope, outputs, types));
  ir::Attributes attributes{.purpose = rule.is_forward ? ir::Purpose::Tangent : ir::Purpose::None};
  if (types.size() > outputs.size()) attributes.ints = {std::ssize(scope.operands), std::ssize(outputs)};
  trace.locate();
  ir::Values results =
      trace.function[trace.builder.append(Opcode::Custom, scope.operands, types, attributes, std::move(regions))]
          .results;
  if (trace.is_recorded()) {
    for (std::size_t i = 0; i < outputs.size(); ++i) trace.remember(results[i], trace.tensor_of(outputs[i]));
    link_stored_outputs(output, first_value, results);
  }
  for (std::size_t i = outputs.size(); i < results.size(); ++i)  // The same, for a specialization.
    results[i] = results[std::ranges::find(yields, yields[i]) - yields.begin()];
  return with_values(scope.replay(std::span(results).subspan(outputs.size())), results);
}

}  // namespace

Value zeros_like_result(const Value& function) {
  if (!py::staging) return Value::none();
  Specializer& specializer = Specializer::current();
  Types types;
  const Savepoint start = specializer.savepoint();
  specializer.evaluate([&] {
    types = ir::types_of(specializer.trace.function, values_in(py::call(function)));
    return Value::none();
  });
  specializer.roll_back(start);
  specializer.commit(start);
  std::vector<Value> arrays;
  for (const ir::Type* type : types) {
    if (!type->is_static()) py::escape("a Cell with a backward hook gives a shape that is known only at run time");
    arrays.emplace_back(py::make<Array>(tracing::environment->library.tensor_class(),
                                        zeros(type->dtype, {type->shape.begin(), type->shape.end()})));
  }
  return py::make_tuple(std::move(arrays));
}

Value custom(const Value& forward, const Value& backward, const Value& inputs, const Value& weights) {
  if (!may_be_differentiated(/*is_forward=*/false)) return call_with(forward, inputs.as<py::Tuple>()->items());
  const auto run = [&](TransformScope& scope) { return Wrt(inputs, weights).call(scope, forward); };
  return append_custom(run, {.function = backward, .inputs = py::make_tuple({inputs, weights})});
}

Value custom_jvp(const Value& function, const Value& rule, const Value& inputs) {
  if (!may_be_differentiated(/*is_forward=*/true)) return call_with(function, inputs.as<py::Tuple>()->items());
  const auto run = [&](TransformScope& scope) { return Wrt(inputs, py::make_tuple({})).call(scope, function); };
  return append_custom(run, {.function = rule, .inputs = inputs, .is_forward = true});
}

Value custom_vjp(const Value& function, const Value& forward, const Value& backward, const Value& inputs) {
  if (!may_be_differentiated(/*is_forward=*/false)) return call_with(function, inputs.as<py::Tuple>()->items());
  const auto run = [&](TransformScope& scope) {
    const ScopedValue is_part_of_rule(Trace::current()->rule_depth, Trace::current()->rule_depth + 1);
    return Wrt(inputs, py::make_tuple({})).call(scope, forward);
  };
  return append_custom(run, {.function = backward, .inputs = inputs});
}

}  // namespace msc::specialize
