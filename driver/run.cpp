// `msc run`: runs a script, and then, if the flags ask for it, prints the value and derivatives of its entry.
#include <fmt/core.h>

#include "driver/failure.h"
#include "driver/files.h"
#include "driver/ir_file.h"
#include "driver/script.h"

namespace msc::driver {
namespace {

bool calls_entry(const RunCommand& command) {
  const ProgramOptions& program = command.program;
  return program.grad || program.entry || !program.arguments.empty() || program.wants_matrix() || command.json ||
         !command.out.empty() || is_ir_file(program.file);
}

std::string format_of(const RunCommand& command) {
  if (command.json) return "json";
  if (command.out.empty()) return "text";
  for (const std::string format : {"json", "csv", "npz"})
    if (command.out.ends_with('.' + format)) return format;
  throw usage_error(fmt::format("--out: '{}' must end in .json, .csv or .npz, unless --json is given", command.out));
}

py::Value evaluate(Session& session, const RunCommand& command, const py::Value& script) {
  const py::Value request = make_request(command.program, script);
  if (script.is_none()) return evaluate_ir(session.executor(), load_ir(command.program).module, request);
  return call_library("_driver.derivatives", "evaluate", {request});
}

}  // namespace

int execute(const RunCommand& command) {
  check_derivative_options(command.program);
  const std::string format = format_of(command);
  require_device(command.flags);
  if (command.json && (command.out.empty() || command.out == "/dev/stdout")) reserve_stdout();

  if (!calls_entry(command)) return run_program(command.program, command.flags);
  return with_program(command.program, command.flags, [&](Session& session, const py::Value& script) {
    const py::Value bytes =
        call_library("_driver.report", "encode", {evaluate(session, command, script), py::make_str(format)});
    flush_printed();
    write_output(command.out, bytes.as<py::Bytes>()->data());
    return kSuccess;
  });
}

}  // namespace msc::driver
