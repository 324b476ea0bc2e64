#include "driver/session/engine.h"

#include <fmt/core.h>

#include <chrono>
#include <filesystem>
#include <map>
#include <utility>

#include "backend/cpu/cpu.h"
#include "backend/cpu/eager.h"
#include "backend/cuda/cuda.h"
#include "backend/interpret/interpret.h"
#include "backend/runtime/profile.h"
#include "driver/failure.h"
#include "driver/files.h"
#include "library/native/mpi/mpi.h"
#include "middle/plan/plan.h"
#include "middle/serialize/json.h"
#include "middle/specialize/session.h"
#include "middle/specialize/trace/shortcut.h"
#include "support/threads.h"

namespace msc::driver {
namespace {

using pipeline::Stage, pipeline::Target;
using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

struct Engine {
  EngineOptions options;
  bool program_wants_gpu = false;
  bool has_noted_gpu = false;

  bool saves_graphs = false;
  std::string graphs_folder = ".";
  int graphs_saved = 0;

  Clock::time_point start;
  std::map<std::string_view, double> pass_seconds;
  double emit_seconds = 0;
};

Engine& engine() {
  static Engine instance;
  return instance;
}

// As FOLDER/00_construct_0_specialize.json: the number of the compilation, its entry, and the stage.
void save_graph(Stage stage, const ir::Module& module) {
  std::string name = module.entry().name;
  std::erase_if(name, [](char c) { return c == '<' || c == '>' || c == '/'; });
  std::error_code ignored;  // The write says what is wrong.
  std::filesystem::create_directories(engine().graphs_folder, ignored);
  replace_file(fmt::format("{}/{:02}_{}_{}_{}.json", engine().graphs_folder, engine().graphs_saved, name,
                           static_cast<int>(stage), name_of(stage)),
               stage == Stage::Plan ? plan::to_json(module) : ir::to_json(module, name_of(stage)));
}

void run_passes(ir::Module& module, Target target) {
  pipeline::Options options = pipeline_options();
  options.target = target;
  if (engine().saves_graphs) options.after_stage = save_graph;
  pipeline::run(module, options);
  engine().graphs_saved += engine().saves_graphs;
}

bool runs_on_gpu() { return targets_cuda() && !cuda::why_unavailable(); }

class NativeExecutor final : public ir::Executor {
 public:
  std::unique_ptr<ir::Program> compile(ir::Module module) override {
    run_passes(module, runs_on_gpu() ? Target::Cuda : Target::Cpu);
    const Clock::time_point start = Clock::now();
    auto program = runs_on_gpu() ? cuda::compile(module) : cpu::compile(module);
    engine().emit_seconds += seconds_since(start);
    return program;
  }
};

class ReferenceExecutor final : public ir::Executor {
 public:
  std::unique_ptr<ir::Program> compile(ir::Module module) override {
    run_passes(module, Target::Reference);
    return interpret::load(std::move(module));
  }
};

}  // namespace

void start_engine(const EngineOptions& options) {
  static NativeExecutor native;
  static ReferenceExecutor reference;
  engine() = {.options = options, .start = Clock::now()};
  specialize::Settings& settings = specialize::settings();
  settings.executor = options.interpret ? static_cast<ir::Executor*>(&reference) : &native;
  settings.reference = &reference;
  settings.strict = options.strict;
  settings.checks_nan = options.check_nan;
  settings.note = note;
  tracing::unary_shortcut = options.interpret ? nullptr : cpu::try_vector_math;
  cuda::settings() = {.host_driven = options.host_driven, .tf32 = options.tf32, .note = note};
  mpi::use_device(cuda::collectives());
  if (options.profile) runtime::start_profiler();
  if (options.threads > 0) set_thread_count(options.threads);
}

ir::Executor& executor() { return *specialize::settings().executor; }

pipeline::Options pipeline_options() {
  const EngineOptions& flags = engine().options;
  pipeline::Options options{
      .target = flags.interpret  ? Target::Reference
                : targets_cuda() ? Target::Cuda
                                 : Target::Cpu,
      .check_nan = flags.check_nan,
      .force_reverse = flags.grad_mode == "reverse",
      .accepts_convolution = cuda::accepts_convolution,
      .after_pass = [](std::string_view pass, double seconds) { engine().pass_seconds[pass] += seconds; }};
  if (flags.tape_budget) options.tape_budget = *flags.tape_budget;
  return options;
}

void request_device(const std::string& device_target) {
  engine().program_wants_gpu = device_target == "GPU";
  if (device_target == "CPU" || !engine().options.device.empty() || runs_on_gpu()) return;
  if (std::exchange(engine().has_noted_gpu, true)) return;
  const std::string reason = engine().program_wants_gpu ? fmt::format(" ({})", *cuda::why_unavailable()) : "";
  note(fmt::format("device_target=\"{}\" is not available{}; running on the CPU", device_target, reason));
}

void set_saves_graphs(bool saves) { engine().saves_graphs = saves; }

void set_graphs_folder(std::string folder) { engine().graphs_folder = folder.empty() ? "." : std::move(folder); }

bool targets_cuda() {
  return engine().options.device.empty() ? engine().program_wants_gpu : engine().options.device == "cuda";
}

void require_device(const EngineOptions& options) {
  if (options.device != "cuda") return;
  if (options.interpret) throw usage_error("--interpret runs on the CPU, and cannot go with --device cuda");
  if (const std::optional<std::string> reason = cuda::why_unavailable())
    throw Failure{kFailed, {{}, "cannot run on --device cuda: " + *reason}};
}

void report_times() {
  const auto row = [](std::string_view name, double seconds) {
    fmt::print(stderr, "{:<19}{:9.2f} ms\n", name, seconds * 1e3);
  };
  const double total = seconds_since(engine().start);
  const specialize::Statistics& statistics = specialize::statistics();
  fmt::print(stderr, "compilations: {}\n", statistics.compilations);
  row("specialize", statistics.specialize_seconds);
  double rest = total - statistics.specialize_seconds - engine().emit_seconds;
  for (const std::string_view pass : pipeline::pass_names()) {
    const auto found = engine().pass_seconds.find(pass);
    if (found == engine().pass_seconds.end()) continue;
    row(pass, found->second);
    rest -= found->second;
  }
  row("emit", engine().emit_seconds);
  row("run", rest);
  row("total", total);
}

}  // namespace msc::driver
