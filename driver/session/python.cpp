#include "driver/session/python.h"

#include <cstdlib>

#include "driver/failure.h"
#include "driver/files.h"
#include "driver/ir_file.h"
#include "driver/profile.h"
#include "driver/session/engine.h"
#include "frontend/builtins/builtins.h"
#include "frontend/embed/embedded.h"
#include "frontend/objects/interpreter.h"
#include "frontend/syntax/limits.h"
#include "library/library.h"
#include "library/native/mpi/mpi.h"
#include "middle/specialize/session.h"
#include "support/interrupt.h"

extern "C" const char msc_python_python[];

namespace msc::driver {
namespace {

using py::operator""_name;

py::Value configure(const py::Args& args) {
  args.expect("configure", 2, 2);
  const std::string& name = py::text_of(args[0]);
  if (name == "device_target") request_device(py::text_of(args[1]));
  if (name == "save_graphs") set_saves_graphs(py::is_true(args[1]));
  if (name == "save_graphs_path") set_graphs_folder(py::text_of(args[1]));
  return py::Value::none();
}

void add_python_path() {
  const char* variable = std::getenv("PYTHONPATH");
  for (std::string_view rest = variable ? variable : ""; !rest.empty();) {
    const std::string_view folder = rest.substr(0, rest.find(':'));
    rest.remove_prefix(std::min(folder.size() + 1, rest.size()));
    py::search_path().writable_items().push_back(
        py::make_str(absolute_path(std::string(folder.empty() ? "." : folder))));
  }
}

// So that what was printed comes before an error message. If it cannot be written, the error still matters more.
void flush_quietly() {
  try {
    flush_printed();
  } catch (const py::Error&) {
    return;
  }
}

py::Value run_script(const std::string& path, std::string text) {
  const std::string resolved = absolute_path(path);
  auto& folders = py::search_path().writable_items();
  folders.insert(folders.begin(), py::make_str(resolved.substr(0, std::max<std::size_t>(resolved.rfind('/'), 1))));
  return py::run_source(path, std::move(text), "__main__");
}

}  // namespace

void start_python(const std::vector<std::string>& argv) {
  py::initialize();
  builtins::install();
  library::install();
  embed::mount(msc_python_python);
  py::register_module("_msc", [](py::Module& module) { module.function("configure", configure); });
  py::register_module("sys", [argv](py::Module& module) { module.set("argv", string_list(argv)); });
  add_python_path();
}

int with_python(const EngineOptions& engine, const std::vector<std::string>& argv, FunctionRef<int()> body) {
  start_engine(engine);
  start_python(argv);
  int status = kSuccess;
  try {
    status = body();
    if (take_interrupt()) py::raise_message("KeyboardInterrupt", "");  // It came during the last operation.
  } catch (...) {
    flush_quietly();
    status = report_current_exception();
  }
  take_interrupt();  // The program has ended anyway, and its handlers must run.
  try {
    builtins::finalize();
    if (status == kSuccess) mpi::finish();
  } catch (...) {
    if (status == kSuccess) status = report_current_exception();
  }
  if (engine.time || engine.profile) report_times();
  if (engine.profile) report_profile();
  return status;
}

int with_program(const ProgramOptions& program, const EngineOptions& engine, FunctionRef<int(const py::Value&)> body) {
  std::vector<std::string> argv = program.script_arguments;
  argv.insert(argv.begin(), program.file);
  return with_python(engine, argv, [&] {
    if (is_ir_file(program.file)) return body(py::Value::none());
    return body(run_script(program.file, read_file(program.file, syntax::kMaxSourceBytes)));
  });
}

void flush_printed() { py::call_method(py::get_attribute(py::import_module("sys"), "stdout"_name), "flush"_name); }

py::Value call_library(std::string_view module, std::string_view function, std::initializer_list<py::Value> arguments) {
  return py::call(py::get_attribute(py::import_module(module), py::intern(function)), arguments);
}

py::Value make_request(const ProgramOptions& program, const py::Value& script) {
  return call_library(
      "_driver.request", "Request",
      {py::make_str(program.file), script, string_or_none(program.entry), string_list(program.arguments),
       program.grad ? py::Value::integer(*program.grad) : py::Value::none(), string_list(program.wrt)});
}

ir::Module specialize_target(const py::Value& target) {
  const std::vector<py::Value>& parts = target.as<py::Tuple>()->items();
  const std::vector<py::Value>& arguments = parts[1].as<py::Tuple>()->items();
  return specialize::specialize_call(parts[0], {arguments.data(), arguments.size()}, parts[2].as_bool(), parts[3]);
}

py::Value string_list(const std::vector<std::string>& strings) {
  std::vector<py::Value> items;
  items.reserve(strings.size());
  for (const std::string& text : strings) items.push_back(py::make_str(text));
  return py::make_list(std::move(items));
}

py::Value string_or_none(const std::optional<std::string>& text) {
  return text ? py::make_str(*text) : py::Value::none();
}

bool is_usage_error(const py::Exception& exception) {
  return exception.cls()->in_library && exception.cls()->name == "UsageError"_name;
}

}  // namespace msc::driver
