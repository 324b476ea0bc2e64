// `msc dump-ir`: stops the compilation of the entry at one stage, and writes what it has.
#include <fmt/core.h>

#include "backend/cpu/cpu.h"
#include "backend/cuda/cuda.h"
#include "driver/failure.h"
#include "driver/files.h"
#include "driver/ir_file.h"
#include "driver/page.h"
#include "driver/script.h"
#include "frontend/syntax/limits.h"
#include "frontend/syntax/print.h"
#include "middle/serialize/print.h"

namespace msc::driver {
namespace {

using pipeline::Stage, pipeline::Target;

void check_options(const DumpIrCommand& command) {
  const std::string &stage = command.stage, &format = command.format, &file = command.program.file;
  const bool is_ir = stage != "parse" && stage != "emit";
  if (stage.empty() && command.passes.empty() && format != "html") throw usage_error("--stage is required");
  if (!command.passes.empty() && (!is_ir || format == "html"))
    throw usage_error("--pass cannot go with the stages parse and emit, or with --format html");
  if (stage == "emit" && format != "text")
    throw usage_error(fmt::format("the stage {} has no --format {}", stage, format));
  if (format == "html" && (!is_ir || stage == "plan"))
    throw usage_error("--format html shows the stages from specialize to fuse");
  if (format == "html" && is_ir_file(file)) throw usage_error("--format html needs the Python source", file);
  if (stage == "parse" && is_ir_file(file)) throw usage_error("the stage parse needs the Python source", file);
  const ProgramOptions& program = command.program;
  if ((program.grad > 0 && program.wants_matrix()) || (program.jacobian && program.hessian))
    throw usage_error("dump-ir shows one derivative: choose --grad, --jacobian or --hessian");
  check_derivative_options(program);
}

std::string show_syntax(const DumpIrCommand& command) {
  const std::string& file = command.program.file;
  const syntax::Tree& tree = syntax::parse(file, read_file(file, syntax::kMaxSourceBytes));
  return command.format == "text" ? to_text(tree) : command.format == "dot" ? to_dot(tree) : to_json(tree);
}

ir::StagedModule specialize_entry(const ProgramOptions& program, const py::Value& script) {
  return {specialize_target(call_library("_driver.standalone", "shown", {make_request(program, script)})),
          "specialize"};
}

std::string show_page(const std::string& file, ir::Module& module, pipeline::Options options, std::string_view until) {
  Page page(file);
  options.after_stage = [&](Stage stage, const ir::Module& seen) { page.add_stage(name_of(stage), seen); };
  pipeline::run(module, options, until);
  if (until != name_of(pipeline::stage_of(until))) page.add_stage(until, module);
  return page.html();
}

std::string show_ir(Session& session, const DumpIrCommand& command, ir::StagedModule staged) {
  ir::Module& module = staged.module;
  pipeline::Options options = session.pipeline_options();
  if (command.stage == "emit") {
    options.target = session.targets_cuda() ? Target::Cuda : Target::Cpu;  // The reference executor emits nothing.
    pipeline::run(module, options);
    return session.targets_cuda() ? cuda::emit_text(module) : cpu::emit_text(module);
  }
  if (command.format == "html") {
    const bool is_whole = command.stage.empty();
    return show_page(command.program.file, module, options, is_whole ? name_of(Stage::Fuse) : command.stage);
  }

  if (!command.stage.empty() && command.stage != staged.stage) {
    if (pipeline::stage_of(command.stage) < pipeline::stage_of(staged.stage))
      throw usage_error(fmt::format("it is already at the stage {}, which follows {}", staged.stage, command.stage),
                        command.program.file);
    pipeline::run(module, options, command.stage);
    staged.stage = command.stage;
  }
  for (const std::string& pass : command.passes) pipeline::run_alone(module, options, pass);
  if (command.format == "text") return to_text(module);
  return command.format == "dot" ? to_dot(module) : to_json(module, staged.stage);
}

}  // namespace

int execute(DumpIrCommand command) {
  const bool wants_text = command.stage == "emit" || !command.passes.empty() || command.out.ends_with(".ir");
  if (command.format.empty()) command.format = wants_text ? "text" : "json";
  check_options(command);
  if (command.stage == "parse") {
    write_output(command.out, show_syntax(command));
    return kSuccess;
  }
  reserve_stdout();
  const ProgramOptions& program = command.program;
  return with_program(program, command.flags, [&](Session& session, const py::Value& script) {
    write_output(command.out,
                 show_ir(session, command, script.is_none() ? load_ir(program) : specialize_entry(program, script)));
    return kSuccess;
  });
}

}  // namespace msc::driver
