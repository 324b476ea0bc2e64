#include "backend/cuda/run/launcher.h"

#include <cstring>
#include <mutex>

#include "backend/cuda/run/vendor.h"
#include "backend/cuda/steer.h"

namespace msc::cuda {
namespace {

constexpr const char* kBuilding = "building a CUDA graph";

// Adds nodes to a graph, each after the one before.
class Sequence {
 public:
  explicit Sequence(CUgraph graph) : graph_(graph) {}

  void add(CUgraph child) {
    CUgraphNode before = last_;
    check(MSC_DRIVER(cuGraphAddChildGraphNode)(&last_, graph_, before ? &before : nullptr, before ? 1 : 0, child),
          kBuilding);
  }

  // Gives the body. A plain cuGraphAddNode has other parameters in the headers of CUDA 12.
  Sequence add_conditional(CUgraphConditionalNodeType type, CUgraphConditionalHandle condition) {
    CUgraphNodeParams node{.type = CU_GRAPH_NODE_TYPE_CONDITIONAL};  // The driver wants all the rest to be zero.
    node.conditional = {.handle = condition, .type = type, .size = 1, .ctx = Gpu::open().context()};
    CUgraphNode before = last_;
    check(MSC_DRIVER(cuGraphAddNode_v2)(&last_, graph_, before ? &before : nullptr, nullptr, before ? 1 : 0, &node),
          kBuilding);
    return Sequence(node.conditional.phGraph_out[0]);
  }

 private:
  CUgraph graph_;
  CUgraphNode last_ = nullptr;
};

}  // namespace

Launcher::Launcher(const Emitted& emitted, const Options& options)
    : emitted_(emitted), options_(options), kernel_(gpu_.load(emitted.source, emitted.most_points)) {}

void Launcher::call_library(std::size_t number, const runtime::Word* words, const Addresses& addresses,
                            CUstream stream) const {
  const LibraryCall& call = emitted_.calls[number];
  const bool tf32 = options_.tf32 || call.from_halves;
  if (const auto* work = std::get_if<Convolution>(&call.work))
    return convolve(*work, call.dtype, tf32, addresses.fixed, stream);
  device::Gemm gemm{};
  const auto* fixed = std::get_if<device::Gemm>(&call.work);
  std::memcpy(&gemm, fixed ? static_cast<const void*>(fixed) : words, sizeof gemm);
  multiply(gemm, tf32, addresses.fixed, stream);
}

Launcher::Graph Launcher::capture(FunctionRef<void(CUstream)> enqueue) const {
  CUstream stream = gpu_.capture_stream();
  CUgraph graph = nullptr;
  check(MSC_DRIVER(cuStreamBeginCapture)(stream, CU_STREAM_CAPTURE_MODE_RELAXED), kBuilding);
  try {
    enqueue(stream);
  } catch (const ir::OpError&) {
    if (MSC_DRIVER(cuStreamEndCapture)(stream, &graph) == CUDA_SUCCESS) MSC_DRIVER(cuGraphDestroy)(graph);
    throw;
  }
  check(MSC_DRIVER(cuStreamEndCapture)(stream, &graph), kBuilding);
  return {graph, MSC_DRIVER(cuGraphDestroy)};
}

void Launcher::enqueue_chain(const std::vector<std::size_t>& chain, CUstream stream) const {
  for (const std::size_t call : chain) {
    call_library(call, nullptr, addresses_, stream);
    gpu_.launch(kernel_, addresses_.machine, stream);
  }
}

Launcher::Graph Launcher::make_conditional() {
  static const Kernel& steer = *new Kernel(gpu_.load(kSteerSource, 0));  // Graphs may outlive every static object.
  CUgraph made = nullptr;
  check(MSC_DRIVER(cuGraphCreate)(&made, 0), kBuilding);
  Graph graph(made, MSC_DRIVER(cuGraphDestroy));

  std::vector<CUgraphConditionalHandle> conditions(emitted_.chains.size() + 1);  // The loop's is last.
  for (CUgraphConditionalHandle& condition : conditions)
    check(MSC_DRIVER(cuGraphConditionalHandleCreate)(&condition, made, gpu_.context(), 0, CU_GRAPH_COND_ASSIGN_DEFAULT),
          kBuilding);
  const device::Steering head{reinterpret_cast<const device::Machine*>(addresses_.machine), conditions.back(),
                              std::ssize(emitted_.chains)};
  const std::size_t bytes = emitted_.chains.size() * sizeof(CUgraphConditionalHandle);
  steering_ = Memory::instance().allocate(sizeof head + bytes);
  const Address steering = contents_of(*steering_);
  gpu_.upload(steering, &head, sizeof head);
  gpu_.upload(steering + sizeof head, conditions.data(), bytes);

  const auto steered = [&](FunctionRef<void(CUstream)> enqueue) {
    return capture([&](CUstream stream) {
      enqueue(stream);
      gpu_.launch(steer, steering, stream);
    });
  };
  Sequence whole(made);
  whole.add(steered([&](CUstream stream) { gpu_.launch(kernel_, addresses_.machine, stream); }).get());
  Sequence loop = whole.add_conditional(CU_GRAPH_COND_TYPE_WHILE, conditions.back());
  for (std::size_t chain = 0; chain < emitted_.chains.size(); ++chain) {
    const Graph body = steered([&](CUstream stream) { enqueue_chain(emitted_.chains[chain], stream); });
    loop.add_conditional(CU_GRAPH_COND_TYPE_IF, conditions[chain]).add(body.get());
  }
  return graph;
}

void Launcher::prepare(const Addresses& addresses) {
  if (addresses_.machine != 0 || emitted_.chains.empty() || options_.host_driven) return;
  const auto do_without = [&](const std::string& reason) {
    static std::once_flag noted;
    std::call_once(noted, options_.note, reason + "; the host will launch each step");
  };
  if (!emitted_.is_straight && !gpu_.has_conditional_nodes())
    return do_without("a CUDA graph with loops or branches needs a driver for CUDA 12.4");
  // A library sets itself up at the first call of each kind, which it cannot do while it is being captured.
  for (const std::vector<std::size_t>& chain : emitted_.chains)
    for (const std::size_t call : chain) call_library(call, nullptr, addresses, gpu_.stream());
  addresses_ = addresses;
  try {
    const auto straight = [&](CUstream stream) {
      gpu_.launch(kernel_, addresses.machine, stream);
      enqueue_chain(emitted_.chains[0], stream);
    };
    graph_ = emitted_.is_straight ? capture(straight) : make_conditional();
    CUgraphExec executable = nullptr;
    check(MSC_DRIVER(cuGraphInstantiateWithFlags)(&executable, graph_.get(), 0), kBuilding);
    executable_ = {executable, MSC_DRIVER(cuGraphExecDestroy)};
  } catch (const ir::OpError& error) {
    do_without(error.message);
  }
}

void Launcher::launch(const Addresses& addresses, bool is_start) const {
  if (executable_ && addresses.machine == addresses_.machine && (is_start || !emitted_.is_straight))
    check(MSC_DRIVER(cuGraphLaunch)(executable_.get(), gpu_.stream()), "launching a CUDA graph");
  else
    gpu_.launch(kernel_, addresses.machine, gpu_.stream());
}

}  // namespace msc::cuda
