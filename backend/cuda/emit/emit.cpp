#include "backend/cuda/emit/emit.h"

#include "backend/cuda/cuda.h"
#include "backend/cuda/emit/text.h"
#include "backend/cuda/environment.h"
#include "backend/cuda/prelude.h"
#include "middle/ir/walk.h"

namespace msc::cuda {
namespace {

// Three blocks on a multiprocessor keep enough loads in flight to fill the bus, and leave a thread 80 registers.
constexpr int kResidentBlocks = 3;

// What `serve`, in device/control.cuh, needs of a program, and the kernel that calls it.
std::string dispatcher(const Unit& unit) {
  Text functions(4), jobs(3);
  for (std::size_t index = 0; index < unit.module.functions.size(); ++index)
    functions.line(format("case {0}: function{0}(m); break;", index));
  for (const int job : unit.team_jobs)
    jobs.line(format("case {0}: return run_as_team(word<Job{0}>(m, 0), m, blocks);", job));
  return format(R"(struct Program {{
  static MSC_INLINE void advance(Machine& m) {{
    m.state = State::Running;
    if (!m.frame) enter(m, 0, Frame0::bytes(), -1);
    while (m.state == State::Running) {{
      switch (m.frame->function) {{
{}      }}
    }}
  }}
  static MSC_CALLED void run_job(Machine& m, int blocks) {{
    switch (m.job) {{
{}    }}
  }}
}};

extern "C" __global__ void __launch_bounds__(kBlockThreads, {}) {}(Machine* m) {{ serve<Program>(*m); }}
)",
                functions.str(), jobs.str(), unit.emitted.most_points > device::kBlockPoints ? kResidentBlocks : 1,
                device::kEntryKernel);
}

}  // namespace

Emitted emit(const ir::Module& module, const LibraryPolicy& policy) {
  Unit unit{module, policy};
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
