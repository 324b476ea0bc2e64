#include "backend/cuda/emit.h"

#include "backend/cuda/cuda.h"
#include "backend/cuda/environment.h"
#include "backend/cuda/prelude.h"
#include "backend/cuda/text.h"
#include "middle/ir/walk.h"

namespace msc::cuda {
namespace {

constexpr int kResidentBlocks = 3;  // On a multiprocessor: loads enough to fill the bus, with 80 registers a thread.

std::string dispatcher(const Unit& unit) {
  Text text;
  text.line("struct Program {");
  text.line("static MSC_INLINE void advance(Machine& m) {");
  text.line("m.state = State::Running;");
  text.line("if (!m.frame) enter(m, 0, Frame0::bytes(), -1);");
  text.line("while (m.state == State::Running) {");
  text.line("switch (m.frame->function) {");
  for (std::size_t index = 0; index < unit.module.functions.size(); ++index)
    text.line(format("case {0}: function{0}(m); break;", index));
  text.line("}");
  text.line("}");
  text.line("}");
  text.line("static MSC_CALLED void run_job(Machine& m, int blocks) {");
  text.line("switch (m.job) {");
  for (const int job : unit.team_jobs)
    text.line(format("case {0}: return run_as_team(word<Job{0}>(m, 0), m, blocks);", job));
  text.line("}");
  text.line("}");
  text.line("};");
  text.line("");
  text.line(format("extern \"C\" __global__ void __launch_bounds__(kBlockThreads, {}) {}(Machine* m) {{",
                   unit.emitted.most_points > device::kBlockPoints ? kResidentBlocks : 1, device::kEntryKernel));
  text.line("serve<Program>(*m);");
  text.line("}");
  return text.str();
}

}  // namespace

Emitted emit(const ir::Module& module, const Offer& offer) {
  Unit unit{module, offer};
  const ir::Function& entry = module.entry();
  unit.emitted.image.parameters = types_of(entry, entry.body.arguments);
  unit.emitted.image.results = entry.result_types;
  for (std::size_t index = 0; index < module.functions.size(); ++index) emit_function(unit, index);
  unit.emitted.source =
      format("{}\n// The program.\nnamespace msc::cuda::device {{\n\n{}{}{}{}\n}}  // namespace msc::cuda::device\n",
             kPrelude, unit.jobs, unit.frames, unit.functions, dispatcher(unit));
  return std::move(unit.emitted);
}

std::string emit_text(const ir::Module& module) {
  return emit(module, {large_product(), [] { return true; }}).source;
}

}  // namespace msc::cuda
