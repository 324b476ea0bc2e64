// `msc build`: the entry and its derivatives as a C library with a header.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "backend/export/export.h"
#include "driver/failure.h"
#include "driver/files.h"
#include "driver/ir_file.h"
#include "driver/script.h"
#include "frontend/objects/iterators.h"
#include "middle/specialize/trace/array.h"

namespace msc::driver {
namespace {

std::string library_name(const std::filesystem::path& out) {
  if (out.extension() != ".so" && out.extension() != ".a")
    throw usage_error(fmt::format("-o: '{}' must end in .so or .a", out.string()));
  std::string name = out.stem();
  if (name.starts_with("lib") && name != "lib") name.erase(0, 3);
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (!std::ranges::all_of(name, is_plain) || std::isdigit(static_cast<unsigned char>(name[0])) != 0 || name == "msc")
    throw usage_error(
        fmt::format("-o: '{}' begins the names of C functions, so it must be an identifier other than 'msc'", name));
  return name;
}

Isa isa_named(const std::string& name) {
  if (name == "native") return host_isa();
  return name == "x86-64" ? Isa::Sse2 : name == "x86-64-v3" ? Isa::Avx2 : Isa::Avx512;
}

std::vector<std::string> strings_of(const py::Value& list) {
  std::vector<std::string> strings;
  for (const py::Value& item : py::collect(list)) strings.push_back(py::text_of(item));
  return strings;
}

void add_functions(exported::Library& library, const ProgramOptions& program, const py::Value& script,
                   pipeline::Options options) {
  const py::Value exports = call_library("_driver.exports", "Exports", {make_request(program, script)});
  const auto part = [&](std::string_view name) { return py::get_attribute(exports, py::intern(name)); };
  const auto name_results = py::make<py::Native>(py::intern("name_results"), [&library](const py::Args& args) {
    library.functions.back().result_names = strings_of(args[0]);
    return py::Value::none();
  });
  library.argument_names = strings_of(part("argument_names"));
  for (const py::Value& position : py::collect(part("written"))) library.written.push_back(py::to_int(position));
  for (const py::Value& tensor : py::collect(part("state")))
    library.state.push_back(tensor.as<tracing::Array>()->read()->tensor());
  options.target = pipeline::Target::Cpu;
  for (const py::Value& name : py::collect(part("function_names"))) {
    exported::Function& function = library.functions.emplace_back();
    function.name = py::text_of(name);
    function.module = specialize_target(py::call(part("target"), {name, name_results}));
    pipeline::run(function.module, options);
  }
}

}  // namespace

int execute(const BuildCommand& command) {
  const ProgramOptions& program = command.program;
  std::filesystem::path out = command.out;
  exported::Library library{library_name(out), isa_named(command.target_cpu)};
  check_derivative_options(program);
  if (command.flags.device == "cuda") throw usage_error("an exported library runs on the CPU");
  if (is_ir_file(program.file)) throw usage_error("build needs the Python source", program.file);

  return with_program(program, command.flags, [&](Session& session, const py::Value& script) {
    add_functions(library, program, script, session.pipeline_options());
    replace_file(out, out.extension() == ".a" ? static_archive(library) : shared_object(library, out.filename()));
    replace_file(out.replace_filename(library.name + ".h"), c_header(library));
    return kSuccess;
  });
}

}  // namespace msc::driver
