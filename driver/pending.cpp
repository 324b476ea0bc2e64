// TEMPORARY: stands in for the layers that do not exist yet.
#include "driver/pending.h"

#include "backend/cpu/cpu.h"
#include "backend/interpret/interpret.h"
#include "driver/engine.h"
#include "frontend/python/interpreter.h"
#include "frontend/python/protocol.h"
#include "middle/pipeline/pipeline.h"
#include "middle/plan/plan.h"
#include "middle/specialize/session.h"
#include "middle/tracing/array.h"

namespace msc {
#ifdef NO_arrays
void arrays::define_natives(py::Module&) {}
py::Value driver::run_saved(const ir::Module&, const py::Args&) { return {}; }
#else
py::Value driver::run_saved(const ir::Module& module, const py::Args& args) {
  using py::operator""_name;
  std::vector<ir::Tensor> arguments;
  for (const py::Value& argument : args) arguments.push_back(argument.as<tracing::Array>()->read()->tensor());
  std::vector<ir::Tensor> results;
  executor().compile(module)->run(arguments, results, specialize::standalone_host());

  auto* tensor_class = py::get_attribute(py::import_module("mindspore"), "Tensor"_name).as<py::Class>();
  std::vector<py::Value> tensors;
  tensors.reserve(results.size());
  for (ir::Tensor& result : results)
    tensors.emplace_back(py::make<tracing::Array>(tensor_class, tracing::data_of(std::move(result))));
  return py::make_tuple(std::move(tensors));
}
#endif
#ifdef NO_specialize
specialize::Settings& specialize::settings() {
  static Settings s;
  return s;
}
const specialize::Statistics& specialize::statistics() {
  static Statistics s;
  return s;
}
void specialize::define_natives(py::Module& module) {
  module.function("staging", [](const py::Args&) { return py::Value::boolean(false); });
  module.function("in_graph", [](const py::Args&) { return py::Value::boolean(false); });
  module.function("is_known", [](const py::Args&) { return py::Value::boolean(true); });
  module.function("last_call", [](const py::Args&) { return py::Value::none(); });
  module.function("Compiled", [](const py::Args& args) { return args[0]; });
}
ir::Module specialize::specialize_call(const py::Value&, const py::Args&, bool) {
  throw ir::OpError{"NotImplementedError", "no specializer"};
}
ir::Host& specialize::standalone_host() { throw ir::OpError{"NotImplementedError", "no specializer"}; }
#endif
#ifdef NO_pipeline
std::span<const std::string_view> pipeline::stage_names() {
  static constexpr std::string_view kNames[] = {"specialize", "grad", "renormalize", "fuse", "plan"};
  return kNames;
}
std::string_view pipeline::name_of(Stage stage) { return stage_names()[static_cast<int>(stage)]; }
std::optional<pipeline::Stage> pipeline::stage_named(std::string_view) { return {}; }
pipeline::Options& pipeline::options() {
  static Options o;
  return o;
}
void pipeline::run(ir::Module&, Stage, Stage) {}
#endif
#ifdef NO_cpu
std::unique_ptr<ir::Program> cpu::compile(const ir::Module& module) { return interpret::load(module); }
std::string cpu::emit_text(const ir::Module&) { return {}; }
#endif
#ifdef NO_cuda
std::string cuda::emit_text(const ir::Module&) { return {}; }
#endif
__attribute__((weak)) std::string plan::to_json(const ir::Module&) { return {}; }
__attribute__((weak)) std::string plan::to_text(const ir::Module&) { return {}; }
}  // namespace msc
