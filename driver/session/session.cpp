#include "driver/session/session.h"

#include <cstring>
#include <filesystem>

#include "backend/cpu/cpu.h"
#include "backend/interpret/interpret.h"
#include "frontend/builtins/builtins.h"
#include "frontend/objects/interpreter.h"
#include "frontend/objects/protocol.h"
#include "library/library.h"
#include "library/native/mpi/mpi.h"
#include "middle/serialize/json.h"
#include "support/threads.h"

namespace msc::driver {
namespace {

using pipeline::Stage, pipeline::Target;

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

Session::Session(SessionOptions options, const Note& note)
    : options_(std::move(options)), cuda_{.host_driven = options_.host_driven, .tf32 = options_.tf32, .note = note} {
  if (options_.threads > 0) set_thread_count(options_.threads);

  py::initialize();
  builtins::install();
  environment_ = {.library = library::install(),
                  .executor = options_.interpret ? &reference_ : &native_,
                  .reference = &reference_,
                  .eager = options_.interpret ? nullptr : &eager_kernels_,
                  .collectives = &collectives_,
                  .strict = options_.strict,
                  .checks_nan = options_.check_nan,
                  .note = note};
  tracing::environment = &environment_;
  py::register_module("_msc", [this](py::Module& module) {
    module.function("configure", [this](const py::Args& args) {
      args.expect("configure", 2, 2);
      configure(py::text_of(args[0]), args[1]);
      return py::Value::none();
    });
  });
}

std::unique_ptr<ir::Program> Session::Compiler::compile(ir::Module module) {
  pipeline::Options options = session_.pipeline_options();
  options.target = is_reference_ ? Target::Reference : session_.runs_on_gpu() ? Target::Cuda : Target::Cpu;
  if (session_.saves_graphs_) options.after_stage = std::bind_front(&Session::save_graph, &session_);
  pipeline::run(module, options);
  session_.graphs_saved_ += session_.saves_graphs_;
  if (is_reference_) return interpret::load(std::move(module));

  const Clock::time_point start = Clock::now();
  auto program = options.target == Target::Cuda ? cuda::compile(module, session_.cuda_) : cpu::compile(module);
  session_.emit_seconds_ += seconds_since(start);
  return program;
}

std::unique_ptr<ir::Program> Session::EagerCompiler::compile(ir::Module module) {
  pipeline::run(module, {.target = Target::Cpu});
  return cpu::compile(module);
}

pipeline::Options Session::pipeline_options() {
  pipeline::Options options{
      .target = options_.interpret ? Target::Reference
                : targets_cuda()   ? Target::Cuda
                                   : Target::Cpu,
      .check_nan = options_.check_nan,
      .force_reverse = options_.grad_mode == "reverse",
      .accepts_convolution = std::bind_front(cuda::accepts_convolution, cuda_),
      .after_pass = [this](std::string_view pass, double seconds) { pass_seconds_[pass] += seconds; }};
  if (options_.tape_budget) options.tape_budget = *options_.tape_budget;
  return options;
}

bool Session::runs_on_gpu() const { return targets_cuda() && !cuda::why_unavailable(); }

void Session::configure(const std::string& name, const py::Value& value) {
  if (name == "device_target") request_device(py::text_of(value));
  if (name == "save_graphs") saves_graphs_ = py::is_true(value);
  if (name == "save_graphs_path") graphs_folder_ = py::text_of(value).empty() ? "." : py::text_of(value);
}

void Session::request_device(const std::string& device_target) {
  program_wants_gpu_ = device_target == "GPU";
  if (device_target == "CPU" || !options_.device.empty() || runs_on_gpu() || std::exchange(has_noted_gpu_, true))
    return;
  const std::string reason = program_wants_gpu_ ? fmt::format(" ({})", *cuda::why_unavailable()) : "";
  environment_.note(fmt::format("device_target=\"{}\" is not available{}; running on the CPU", device_target, reason));
}

// As FOLDER/00_construct_0_specialize.json: the number of the compilation, its entry, and the stage.
void Session::save_graph(Stage stage, const ir::Module& module) const {
  std::string name = module.entry().name;
  std::erase_if(name, [](char c) { return c == '<' || c == '>' || c == '/'; });
  std::error_code ignored;  // The write says what is wrong.
  std::filesystem::create_directories(graphs_folder_, ignored);
  const std::string path = fmt::format("{}/{:02}_{}_{}_{}.json", graphs_folder_, graphs_saved_, name,
                                       static_cast<int>(stage), name_of(stage));
  const std::string text = ir::to_json(module, name_of(stage));
  if (const int error = builtins::replace_file(path, text))
    py::raise("OSError", "cannot save a graph as '{}': {}", path, std::strerror(error));
}

void Session::finish(bool has_succeeded) {
  builtins::finalize();
  if (has_succeeded) mpi::finish();
}

std::vector<std::pair<std::string_view, double>> Session::times() const {
  std::vector<std::pair<std::string_view, double>> rows{{"specialize", environment_.specialize_seconds}};
  for (const std::string_view pass : pipeline::pass_names())
    if (const auto found = pass_seconds_.find(pass); found != pass_seconds_.end()) rows.emplace_back(*found);
  rows.emplace_back("emit", emit_seconds_);
  const double total = seconds_since(start_);
  double rest = total;
  for (const auto& [name, seconds] : rows) rest -= seconds;
  rows.insert(rows.end(), {{"run", rest}, {"total", total}});
  return rows;
}

}  // namespace msc::driver
