#include "driver/script.h"

#include <cstdlib>

#include "backend/cuda/cuda.h"
#include "backend/runtime/profile.h"
#include "driver/failure.h"
#include "driver/files.h"
#include "driver/ir_file.h"
#include "driver/profile.h"
#include "frontend/embed/embedded.h"
#include "frontend/evaluator/script_calls.h"
#include "frontend/objects/frame.h"
#include "frontend/objects/interpreter.h"
#include "frontend/syntax/limits.h"
#include "library/native/compiler/compiler.h"
#include "middle/specialize/trace/array.h"

extern "C" const char msc_python_python[];

namespace msc::driver {
namespace {

using py::operator""_name;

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

std::vector<std::string> argv_of(const ProgramOptions& program) {
  std::vector<std::string> argv = program.script_arguments;
  argv.insert(argv.begin(), program.file);
  return argv;
}

py::Value run_script(const std::string& path) {
  std::string text = read_file(path, syntax::kMaxSourceBytes);
  const std::string resolved = absolute_path(path);
  auto& folders = py::search_path().writable_items();
  folders.insert(folders.begin(), py::make_str(resolved.substr(0, std::max<std::size_t>(resolved.rfind('/'), 1))));
  return py::run_source(path, std::move(text), "__main__");
}

// One of the user's functions, or what the module `msc` has made of one.
bool may_be_entry(const py::Value& callee) {
  auto* function = callee.as<py::Function>();
  if (!function) return false;
  return !function->code->source->is_library ||
         (function->attributes() && function->attributes()->get("_primal"_name).is_bound());
}

// An ndarray as it is now. The two share their elements until one is written.
py::Value snapshot(const py::Value& argument) {
  auto* array = argument.as<tracing::Array>();
  if (!array || !tracing::is_numpy_class(array->cls()) || array->cls() != tracing::environment->library.numpy_class())
    return argument;
  return py::make<tracing::Array>(array->cls(), array->read());
}

py::Value calls_made(const py::Args&) {
  std::vector<py::Value> calls;
  for (py::ScriptCall& call : py::script_calls()) {
    const std::size_t count = call.values.size() - call.keywords.size();
    const auto keywords = py::make<py::Dict>();
    for (std::size_t i = 0; i < call.keywords.size(); ++i) keywords->set(call.keywords[i], call.values[count + i]);
    call.values.resize(count);
    calls.push_back(py::make_tuple({call.callee, py::make_tuple(std::move(call.values)), keywords}));
  }
  return py::make_list(std::move(calls));
}

void add_names(const syntax::Node& node, std::vector<std::string>& names) {
  using enum syntax::Kind;
  py::check_native_stack();
  if (node.kind == Name || node.kind == Alias || node.kind == ImportFrom) names.emplace_back(node.text());
  for (const syntax::Node& child : node.children()) add_names(child, names);
}

py::Value names_in(const py::Args& args) {
  std::vector<std::string> names;
  if (const auto* function = args[0].as<py::Function>()) add_names(*function->code->node, names);
  return string_list(names);
}

py::Value print_note(const py::Args& args) {
  flush_printed();
  note(py::text_of(args[0]));
  return py::Value::none();
}

py::Value try_to_specialize(const py::Args& args) {
  try {
    specialize_target(args[0]);
    return py::Value::boolean(true);
  } catch (const py::Error& error) {
    if (!error.is("Exception")) throw;
    return py::Value::boolean(false);
  }
}

// driver/python/_commands.pyi describes each.
void define_natives(py::Module& module) {
  module.function("calls_made", calls_made);
  module.function("names_in", names_in);
  module.function("note", print_note);
  module.function("try_to_specialize", try_to_specialize);
}

void report_times(const Session& session) {
  fmt::print(stderr, "compilations: {}\n", session.compilations());
  for (const auto& [name, seconds] : session.times()) fmt::print(stderr, "{:<19}{:9.2f} ms\n", name, seconds * 1e3);
}

}  // namespace

void require_device(const SessionFlags& flags) {
  if (flags.device != "cuda") return;
  if (flags.interpret) throw usage_error("--interpret runs on the CPU, and cannot go with --device cuda");
  if (const std::optional<std::string> reason = cuda::why_unavailable())
    throw Failure{kFailed, {{}, "cannot run on --device cuda: " + *reason}};
}

void check_derivative_options(const ProgramOptions& program) {
  if (!program.wrt.empty() && !program.grad && !program.wants_matrix())
    throw usage_error("--wrt needs --grad, --jacobian or --hessian");
  if (program.wants_matrix() && is_ir_file(program.file))
    throw usage_error("--jacobian and --hessian need the Python source", program.file);
}

int with_session(const SessionFlags& flags, const std::vector<std::string>& argv, FunctionRef<int(Session&)> body) {
  static Session& session = *new Session(flags, note);
  embed::mount(msc_python_python);
  py::register_module("sys", [argv](py::Module& module) { module.set("argv", string_list(argv)); });
  py::register_module("_commands", define_natives);
  add_python_path();
  if (flags.profile) runtime::start_profiler();

  int status = kSuccess;
  try {
    status = body(session);
    py::poll_interrupt();  // One may have come during the last operation.
  } catch (...) {
    flush_quietly();
    status = report_current_exception();
  }
  take_interrupt();  // The program has ended anyway, and its handlers must run.
  try {
    Session::finish(status == kSuccess);
  } catch (...) {
    if (status == kSuccess) status = report_current_exception();
  }
  if (flags.time || flags.profile) report_times(session);
  if (flags.profile) report_profile();
  return status;
}

int run_program(const ProgramOptions& program, const SessionFlags& flags) {
  return with_session(flags, argv_of(program), [&](Session&) {
    run_script(program.file);
    return kSuccess;
  });
}

int with_program(const ProgramOptions& program, const SessionFlags& flags,
                 FunctionRef<int(Session&, const py::Value&)> body) {
  return with_session(flags, argv_of(program), [&](Session& session) {
    if (is_ir_file(program.file)) return body(session, py::Value::none());
    py::keep_script_calls({may_be_entry, snapshot});
    return body(session, run_script(program.file));
  });
}

void flush_printed() { py::call_method(py::import_from("sys", "stdout"), "flush"_name); }

py::Value call_library(std::string_view module, std::string_view function, std::initializer_list<py::Value> arguments) {
  return py::call(py::import_from(module, function), arguments);
}

py::Value make_request(const ProgramOptions& program, const py::Value& script) {
  return call_library(
      "_driver.request", "Request",
      {py::make_str(program.file), script, string_or_none(program.entry), string_list(program.arguments),
       program.grad ? py::Value::integer(*program.grad) : py::Value::none(), py::Value::boolean(program.jacobian),
       py::Value::boolean(program.hessian), string_list(program.wrt)});
}

ir::Module specialize_target(const py::Value& target) {
  const std::vector<py::Value>& parts = target.as<py::Tuple>()->items();
  return compiler::ir_of_call(parts[0], parts[1], parts[2], parts[3]);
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
