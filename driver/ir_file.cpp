#include "driver/ir_file.h"

#include "driver/failure.h"
#include "driver/files.h"
#include "driver/script.h"
#include "library/native/arrays/family.h"
#include "middle/serialize/parse.h"
#include "middle/specialize/cache/effects.h"

namespace msc::driver {
namespace {

using py::operator""_name;

// (dtype name, shape), with None for a symbolic extent.
py::Value describe(const ir::Type& type) {
  std::vector<py::Value> shape;
  shape.reserve(type.rank());
  for (const std::int64_t extent : type.shape)
    shape.push_back(extent == ir::kSymbolic ? py::Value::none() : py::Value::integer(extent));
  return py::make_tuple({py::make_str(std::string(name_of(type.dtype))), py::make_tuple(std::move(shape))});
}

py::Value run_saved(ir::Executor& executor, const ir::Module& module, const py::Args& args) {
  std::vector<ir::Tensor> arguments;
  for (const py::Value& argument : args) arguments.push_back(argument.as<tracing::Array>()->read()->tensor());
  std::vector<ir::Tensor> results;
  executor.compile(module)->run(arguments, results, specialize::standalone_host());

  std::vector<py::Value> tensors;
  tensors.reserve(results.size());
  for (ir::Tensor& result : results)
    tensors.push_back(arrays::make_array(arrays::Family::Tensor, tracing::data_of(std::move(result))));
  return py::make_tuple(std::move(tensors));
}

}  // namespace

ir::StagedModule load_ir(const ProgramOptions& program) {
  if (program.grad.value_or(0) > 0 || program.entry || !program.wrt.empty())
    throw usage_error("--grad, --wrt and --entry need the Python source: give them to dump-ir", program.file);
  if (program.file.ends_with(".ir")) {
    const auto& text = *new std::string(read_file(program.file));  // Diagnostics quote it until exit.
    syntax::remember_source(*new syntax::Source{program.file, text});
    return {ir::from_text(text, program.file), "specialize"};
  }
  try {
    return ir::from_json(read_file(program.file));
  } catch (const ir::OpError& error) {
    throw Failure{kFailed, {{program.file}, error.message}};
  }
}

py::Value evaluate_ir(ir::Executor& executor, const ir::Module& module, const py::Value& request) {
  const ir::Function& entry = module.entry();
  std::vector<py::Value> signature;
  for (const ir::ValueId argument : entry.body.arguments) signature.push_back(describe(*entry.type_of(argument)));
  const auto run =
      py::make<py::Native>("run"_name, [&](const py::Args& args) { return run_saved(executor, module, args); });
  return call_library("_driver.saved_ir", "evaluate",
                      {request, py::make_str(entry.name), py::make_list(std::move(signature)), run});
}

}  // namespace msc::driver
