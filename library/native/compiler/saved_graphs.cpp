// Graphs as text, for `mindspore.export` and `mindspore.load`.
#include "library/native/compiler/compiler.h"
#include "library/native/compiler/natives.h"
#include "middle/ops/clone.h"
#include "middle/serialize/json.h"
#include "middle/specialize/trace/environment.h"

namespace msc::compiler {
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
    for (DataRef& data : py::staging ? splice(inputs) : run(inputs)) results.push_back(make_tensor(std::move(data)));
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
    Trace& trace = *Trace::current();
    for (std::size_t i = 1; i < module_.functions.size(); ++i) trace.add_callee(module_.functions[i]);
    std::vector<DataRef> results;
    for (const ValueId result :
         ir::Cloner(module_.entry(), trace.builder).splice(module_.entry().body, values_of(inputs)))
      results.push_back(trace.data_of(result));
    return results;
  }

  std::vector<DataRef> run(std::span<const Ref<Array>> inputs) {
    if (tracing::is_tracing())
      py::raise("NotImplementedError", "a loaded graph has no derivative inside a function that runs uncompiled");
    if (!program_) program_ = compile_module(*tracing::environment->executor, module_);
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

Value save_graph(const Value& function, const Value& arguments, const Value& dialect, const Value& signature) {
  py::require_host("it exports a graph");
  std::string label;
  const auto labelled = py::make<py::Native>("graph"_name, [&](const py::Args& inputs) {
    const Value pair = py::call(function, inputs);
    label = py::text_of(py::get_item(pair, Value::integer(0)));
    return py::get_item(pair, Value::integer(1));
  });
  const ir::Module module = ir_of_call(labelled, arguments, dialect, signature);
  return py::make_tuple({py::make_str(label), py::make_str(ir::to_json(module, kStage))});
}

Value load_graph(const Value& text) {
  try {
    ir::StagedModule loaded = ir::from_json(py::text_of(text));
    if (loaded.stage != kStage) py::raise("ValueError", "the IR is of the stage '{}'", loaded.stage);
    const auto graph = std::make_shared<LoadedGraph>(std::move(loaded.module));
    return py::make<py::Native>("graph"_name, [graph](const py::Args& inputs) { return graph->call(inputs); });
  } catch (const ir::OpError& error) {
    tracing::raise(error);
  }
}

}  // namespace

void define_saved_graphs(py::Module& module) {
  define(module, "save_graph", save_graph);
  define(module, "load_graph", load_graph);
}

}  // namespace msc::compiler
