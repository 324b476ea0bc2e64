#include "middle/specialize/saved.h"

#include "middle/ops/clone.h"
#include "middle/serialize/json.h"
#include "middle/specialize/session.h"
#include "middle/specialize/transform/nests.h"
#include "middle/specialize/transform/scope.h"

namespace msc::specialize {
namespace {

constexpr std::string_view kStage = "specialize";

// The names of its functions must differ from those of any trace that it joins.
void make_names_unique(ir::Module& module) {
  static int loads = 0;
  const std::string suffix = fmt::format(".loaded{}", ++loads);
  for (ir::Function& function : module.functions) {
    function.name += suffix;
    for (ir::Op& op : function.ops)
      if (op.code == Opcode::Call) op.attributes.name += suffix;
  }
}

class LoadedGraph {
 public:
  explicit LoadedGraph(ir::Module module) : module_(std::move(module)) { make_names_unique(module_); }

  Value call(const py::Args& args) {
    const std::vector<Ref<Array>> inputs = tensors_in(py::make_tuple({args.begin(), args.end()}));
    check(inputs);
    std::vector<Value> results;
    for (DataRef& data : py::staging ? splice(inputs) : run(inputs))
      results.emplace_back(py::make<Array>(tensor_class(), std::move(data)));
    return py::make_tuple(std::move(results));
  }

 private:
  void check(std::span<const Ref<Array>> inputs) const {
    const ir::Function& entry = module_.entry();
    if (inputs.size() != entry.body.arguments.size())
      py::raise("TypeError", "the loaded graph takes {} tensors, not {}", entry.body.arguments.size(), inputs.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const ir::Type* wanted = entry.type_of(entry.body.arguments[i]);
      const ir::Type* given = inputs[i]->read()->type();
      if (ir::admits(wanted, given)) continue;
      if (py::staging && !given->is_static()) py::escape("a loaded graph is given a shape that it may not take");
      py::raise(wanted->dtype == given->dtype ? "ValueError" : "TypeError",
                "input {} of the loaded graph must be {} of shape {}, but is {} of shape {}", i,
                ir::name_of(wanted->dtype), ir::shape_text(wanted->shape), ir::name_of(given->dtype),
                ir::shape_text(given->shape));
    }
  }

  std::vector<DataRef> splice(std::span<const Ref<Array>> inputs) const {
    std::for_each(module_.functions.begin() + 1, module_.functions.end(), Recording::add_function);
    Trace& trace = *Trace::current();
    std::vector<DataRef> results;
    for (const ValueId result :
         ir::Cloner(module_.entry(), trace.builder).splice(module_.entry().body, values_of(inputs)))
      results.push_back(trace.data_of(result));
    return results;
  }

  std::vector<DataRef> run(std::span<const Ref<Array>> inputs) {
    if (tracing::is_tracing())
      py::raise("NotImplementedError", "a loaded graph has no derivative inside a function that runs uncompiled");
    if (!program_) program_ = compile_module(*settings().executor, module_);
    std::vector<ir::Tensor> arguments;
    for (const Ref<Array>& input : inputs) arguments.push_back(input->read()->tensor());
    std::vector<DataRef> results;
    for (ir::Tensor& result : run_program(*program_, arguments, standalone_host()))
      results.push_back(tracing::data_of(std::move(result)));
    return results;
  }

  ir::Module module_;
  std::unique_ptr<ir::Program> program_;
};

}  // namespace

Value save_graph(const py::Args& args) {
  args.expect("save_graph", 3, 3);
  py::require_host("it exports a graph");
  std::string label;
  const auto labelled = py::make<py::Native>("graph"_name, [&](const py::Args& inputs) {
    const Value pair = py::call(args[0], inputs);
    label = py::text_of(py::get_item(pair, Value::integer(0)));
    return py::get_item(pair, Value::integer(1));
  });
  const std::vector<Value> inputs = py::collect(args[1]);
  const ir::Module module = specialize_call(labelled, {inputs.data(), inputs.size()}, true, args[2]);
  return py::make_tuple({py::make_str(label), py::make_str(ir::to_json(module, kStage))});
}

Value load_graph(const py::Args& args) {
  args.expect("load_graph", 1, 1);
  try {
    ir::StagedModule loaded = ir::from_json(py::text_of(args[0]));
    if (loaded.stage != kStage) py::raise("ValueError", "the IR is of the stage '{}'", loaded.stage);
    const auto graph = std::make_shared<LoadedGraph>(std::move(loaded.module));
    return py::make<py::Native>("graph"_name, [graph](const py::Args& inputs) { return graph->call(inputs); });
  } catch (const ir::OpError& error) {
    tracing::raise(error);
  }
}

}  // namespace msc::specialize
