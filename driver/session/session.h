// A session is msc as a library: the interpreter with its modules, the passes and the executors, joined and configured.
// It knows nothing of the command line, of signals or of exiting, so any program may embed it.
#pragma once

#include <chrono>
#include <map>
#include <vector>

#include "backend/cuda/cuda.h"
#include "driver/session/options.h"
#include "middle/ops/eager.h"
#include "middle/pipeline/pipeline.h"
#include "middle/specialize/trace/environment.h"

namespace msc::driver {

// A process has at most one, which lives until exit, as the interpreter's classes and modules do. It is used from one
// thread.
class Session {
 public:
  using Note = std::function<void(const std::string&)>;  // Shows one line, which is no error, to the user.

  // Python code can run once it is made.
  Session(SessionOptions options, const Note& note);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  ir::Executor& executor() const { return *environment_.executor; }

  // Both are for the target that the options or else the program ask for, whether or not this machine has it.
  bool targets_cuda() const { return options_.device.empty() ? program_wants_gpu_ : options_.device == "cuda"; }
  pipeline::Options pipeline_options();

  // Runs the program's exit handlers, and writes out its files. Other ranks of a job go on only if it has succeeded.
  static void finish(bool has_succeeded);

  int compilations() const { return environment_.compilations; }
  // The seconds so far of specializing, of each pass that has run, of emitting, of all else, and in total.
  std::vector<std::pair<std::string_view, double>> times() const;

 private:
  using Clock = std::chrono::steady_clock;

  // Runs the passes, and then a back end.
  class Compiler final : public ir::Executor {
   public:
    Compiler(Session& session, bool is_reference) : session_(session), is_reference_(is_reference) {}
    std::unique_ptr<ir::Program> compile(ir::Module module) override;

   private:
    Session& session_;
    bool is_reference_;
  };

  // Its kernels stand in for the loops of host code, so they run on the CPU, and no option saves, checks or times them.
  class EagerCompiler final : public ir::Executor {
   public:
    std::unique_ptr<ir::Program> compile(ir::Module module) override;
  };

  bool runs_on_gpu() const;
  void configure(const std::string& name, const py::Value& value);
  void request_device(const std::string& device_target);
  void save_graph(pipeline::Stage stage, const ir::Module& module) const;

  const SessionOptions options_;
  const cuda::Options cuda_;
  Compiler native_{*this, false};
  Compiler reference_{*this, true};
  EagerCompiler eager_compiler_;
  ir::EagerKernels eager_kernels_{eager_compiler_};
  const ir::DeviceCollectives collectives_ = cuda::collectives(cuda_);
  tracing::Environment environment_;

  // What the program has asked for, through `_msc.configure`.
  bool program_wants_gpu_ = false;
  bool has_noted_gpu_ = false;
  bool saves_graphs_ = false;
  std::string graphs_folder_ = ".";
  int graphs_saved_ = 0;

  const Clock::time_point start_ = Clock::now();
  std::map<std::string_view, double> pass_seconds_;
  double emit_seconds_ = 0;
};

}  // namespace msc::driver
