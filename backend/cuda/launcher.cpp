#include "backend/cuda/launcher.h"

#include <cstring>

#include "backend/cuda/cuda.h"
#include "backend/cuda/steer.h"

namespace msc::cuda {
namespace {

constexpr const char* kBuilding = "building a CUDA graph";

// Capturing a blocking stream would forbid the libraries all use of the default one.
api::Stream capture_stream(const Gpu& gpu) {
  static api::Stream stream = nullptr;
  if (!stream) gpu.check(gpu.driver().cuStreamCreate(&stream, api::kNonBlocking), kBuilding);
  return stream;
}

// Adds nodes to a graph, each after the one before.
class Sequence {
 public:
  explicit Sequence(api::Graph graph) : graph_(graph) {}

  void add(api::Graph child) {
    api::GraphNode before = last_;
    gpu_.check(
        gpu_.driver().cuGraphAddChildGraphNode(&last_, graph_, before ? &before : nullptr, before ? 1 : 0, child),
        kBuilding);
  }

  // Gives the body.
  Sequence add_conditional(int type, api::Condition condition) {
    api::ConditionalNode node{.condition = condition, .type = type, .context = gpu_.context()};
    api::GraphNode before = last_;
    gpu_.check(
        gpu_.driver().cuGraphAddNode_v2(&last_, graph_, before ? &before : nullptr, nullptr, before ? 1 : 0, &node),
        kBuilding);
    return Sequence(node.bodies[0]);
  }

 private:
  const Gpu& gpu_ = Gpu::open();
  api::Graph graph_;
  api::GraphNode last_ = nullptr;
};

}  // namespace

Launcher::Launcher(const Emitted& emitted)
    : emitted_(emitted), kernel_(gpu_.load(emitted.source, emitted.most_points)) {}

void Launcher::call_library(std::size_t number, const runtime::Word* words, const Layout& layout,
                            api::Stream stream) const {
  const LibraryCall& call = emitted_.calls[number];
  const bool tf32 = settings().tf32 || call.from_halves;
  if (const auto* work = std::get_if<Convolution>(&call.work))
    return convolve(*work, call.dtype, tf32, layout.fixed, stream);
  device::Gemm gemm{};
  const auto* fixed = std::get_if<device::Gemm>(&call.work);
  std::memcpy(&gemm, fixed ? static_cast<const void*>(fixed) : words, sizeof gemm);
  multiply(gemm, tf32, layout.fixed, stream);
}

Launcher::Graph Launcher::capture(FunctionRef<void(api::Stream)> enqueue) const {
  const api::Driver& driver = gpu_.driver();
  api::Stream stream = capture_stream(gpu_);
  api::Graph graph = nullptr;
  gpu_.check(driver.cuStreamBeginCapture_v2(stream, api::kRelaxedCapture), kBuilding);
  try {
    enqueue(stream);
  } catch (const ir::OpError&) {
    if (driver.cuStreamEndCapture(stream, &graph) == api::kSuccess) driver.cuGraphDestroy(graph);
    throw;
  }
  gpu_.check(driver.cuStreamEndCapture(stream, &graph), kBuilding);
  return {graph, driver.cuGraphDestroy};
}

void Launcher::enqueue_chain(const std::vector<std::size_t>& chain, api::Stream stream) const {
  for (const std::size_t call : chain) {
    call_library(call, nullptr, layout_, stream);
    gpu_.launch(kernel_, layout_.machine, stream);
  }
}

Launcher::Graph Launcher::make_conditional() {
  static const Kernel& steer = *new Kernel(gpu_.load(kSteerSource, 0));  // Graphs may outlive every static object.
  api::Graph made = nullptr;
  gpu_.check(gpu_.driver().cuGraphCreate(&made, 0), kBuilding);
  Graph graph(made, gpu_.driver().cuGraphDestroy);

  std::vector<api::Condition> conditions(emitted_.chains.size() + 1);  // The loop's is last.
  for (api::Condition& condition : conditions)
    gpu_.check(gpu_.driver().cuGraphConditionalHandleCreate(&condition, made, gpu_.context(), 0, api::kAssignDefault),
               kBuilding);
  const device::Steering head{reinterpret_cast<const device::Machine*>(layout_.machine), conditions.back(),
                              std::ssize(emitted_.chains)};
  const std::size_t bytes = emitted_.chains.size() * sizeof(api::Condition);
  steering_ = Memory::instance().allocate(sizeof head + bytes);
  const Address steering = contents_of(*steering_);
  gpu_.upload(steering, &head, sizeof head);
  gpu_.upload(steering + sizeof head, conditions.data(), bytes);

  const auto steered = [&](FunctionRef<void(api::Stream)> enqueue) {
    return capture([&](api::Stream stream) {
      enqueue(stream);
      gpu_.launch(steer, steering, stream);
    });
  };
  Sequence whole(made);
  whole.add(steered([&](api::Stream stream) { gpu_.launch(kernel_, layout_.machine, stream); }).get());
  Sequence loop = whole.add_conditional(api::kWhile, conditions.back());
  for (std::size_t chain = 0; chain < emitted_.chains.size(); ++chain)
    loop.add_conditional(api::kIf, conditions[chain]).add(steered([&](api::Stream stream) {
                                                            enqueue_chain(emitted_.chains[chain], stream);
                                                          }).get());
  return graph;
}

void Launcher::prepare(const Layout& layout) {
  if (layout_.machine != 0 || emitted_.chains.empty() || settings().host_driven) return;
  static bool has_noted = false;
  const auto do_without = [](const std::string& reason) {
    if (!std::exchange(has_noted, true)) settings().note(reason + "; the host will launch each step");
  };
  if (!emitted_.is_straight && !gpu_.has_conditional_nodes())
    return do_without("a CUDA graph with loops or branches needs a driver for CUDA 12.4");
  // A library sets itself up at the first call of each kind, which it cannot do while it is being captured.
  for (const std::vector<std::size_t>& chain : emitted_.chains)
    for (const std::size_t call : chain) call_library(call, nullptr, layout, gpu_.stream());
  layout_ = layout;
  try {
    const auto straight = [&](api::Stream stream) {
      gpu_.launch(kernel_, layout.machine, stream);
      enqueue_chain(emitted_.chains[0], stream);
    };
    graph_ = emitted_.is_straight ? capture(straight) : make_conditional();
    api::Executable executable = nullptr;
    gpu_.check(gpu_.driver().cuGraphInstantiateWithFlags(&executable, graph_.get(), 0), kBuilding);
    executable_ = {executable, gpu_.driver().cuGraphExecDestroy};
  } catch (const ir::OpError& error) {
    do_without(error.message);
  }
}

void Launcher::launch(const Layout& layout, bool is_start) const {
  if (executable_ && layout.machine == layout_.machine && (is_start || !emitted_.is_straight))
    gpu_.check(gpu_.driver().cuGraphLaunch(executable_.get(), gpu_.stream()), "launching a CUDA graph");
  else
    gpu_.launch(kernel_, layout.machine, gpu_.stream());
}

}  // namespace msc::cuda
