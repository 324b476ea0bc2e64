// The driver's calls for contexts, streams and graphs.
#include <algorithm>
#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "testdata/cuda_sim/sim.h"

using Work = std::function<void()>;

// Its nodes form a line: the stand-in refuses any that could run side by side.
struct CUgraph_st {
  std::vector<Work> nodes;
  std::deque<CUgraph_st> bodies;
  CUgraph_st* root = this;
  std::vector<msc::cuda::api::Condition> conditions;  // Of a root.
};
struct CUgraphExec_st {
  std::vector<Work> nodes;
  std::vector<msc::cuda::api::Condition> conditions;
};
struct CUstream_st {
  bool is_blocking;
  std::unique_ptr<CUgraph_st> capture;
};
struct CUctx_st {
  int device;
};

namespace msc::cuda::sim {

using namespace api;

namespace {

constexpr Result kInvalidContext = 201, kNotSupported = 801, kIllegalInCapture = 900;
constexpr int kOldestConditionalDriver = 12040;

struct Variable {
  unsigned initial;
  unsigned value = 0;
  bool has_node = false;
};

CUctx_st primary;
thread_local bool has_context = false;
std::deque<Work> queue;
std::vector<Variable> variables;      // By Condition.
std::vector<Condition> live_handles;  // Those of the graph that is running.

// Runs the queue until it is empty or a kernel reads the host's memory. As on a device, a failed kernel spoils every
// later call.
Result advance() {
  if (!has_context) return kInvalidContext;
  for (;;) {
    const Progress progress = advance_grid();
    if (progress != Progress::Finished) return progress == Progress::Running ? kNotReady : kIllegalAddress;
    if (queue.empty()) return kSuccess;
    const Work work = std::move(queue.front());
    queue.pop_front();
    work();
  }
}

void run_next(const std::vector<Work>& nodes) { queue.insert(queue.begin(), nodes.begin(), nodes.end()); }

void run_conditional(Condition condition, int type, const CUgraph_st* body) {
  if (variables[condition].value == 0) return;
  if (type == kWhile) queue.emplace_front([=] { run_conditional(condition, type, body); });
  run_next(body->nodes);
}

Result add_node(GraphNode* node, Graph graph, const GraphNode* before, std::size_t count, Work work) {
  const auto name = [&](std::size_t size) {
    return reinterpret_cast<GraphNode>(reinterpret_cast<Address>(graph) + size);
  };
  if (graph->nodes.empty() ? count != 0 : count != 1 || *before != name(graph->nodes.size())) return kInvalidValue;
  graph->nodes.push_back(std::move(work));
  *node = name(graph->nodes.size());
  return kSuccess;
}

}  // namespace

Result enqueue(Stream stream, Work work) {
  if (!has_context) return kInvalidContext;
  if (is_capturing(stream)) {
    stream->capture->nodes.push_back(std::move(work));
  } else {
    if (stream && !stream->is_blocking) return kNotSupported;  // It would race with the default stream's copies.
    queue.push_back(std::move(work));
  }
  return kSuccess;
}

Result drain() {
  Result result = kNotReady;
  while (result == kNotReady) result = advance();
  return result;
}

bool is_capturing(Stream stream) { return stream && stream->capture; }

int current_device() { return primary.device; }

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" {
MSC_DRIVER_CALLS(MSC_DECLARE)
MSC_CONDITIONAL_CALLS(MSC_DECLARE)

Result cuDevicePrimaryCtxRetain(Context* context, int device) {
  primary.device = device;
  *context = &primary;
  return kSuccess;
}

Result cuCtxSetCurrent(Context context) {
  has_context = context == &primary;
  return kSuccess;
}

Result cuStreamCreate(Stream* stream, unsigned flags) {
  *stream = new CUstream_st{flags != kNonBlocking};
  return has_context ? kSuccess : kInvalidContext;
}

Result cuStreamQuery(Stream stream) { return is_capturing(stream) ? kIllegalInCapture : advance(); }

Result cuStreamBeginCapture_v2(Stream stream, int) {
  if (!stream || stream->capture) return kIllegalInCapture;
  stream->capture = std::make_unique<CUgraph_st>();
  return kSuccess;
}

Result cuStreamEndCapture(Stream stream, Graph* graph) {
  if (!is_capturing(stream)) return kInvalidValue;
  *graph = stream->capture.release();
  return kSuccess;
}

Result cuGraphCreate(Graph* graph, unsigned flags) {
  *graph = new CUgraph_st;
  return flags == 0 ? kSuccess : kInvalidValue;
}

Result cuGraphDestroy(Graph graph) {
  if (graph->root != graph) return kInvalidValue;
  delete graph;
  return kSuccess;
}

Result cuGraphAddChildGraphNode(GraphNode* node, Graph graph, const GraphNode* before, std::size_t count, Graph child) {
  if (!child->bodies.empty()) return kNotSupported;
  return add_node(node, graph, before, count, [nodes = child->nodes] { run_next(nodes); });
}

Result cuGraphConditionalHandleCreate(Condition* condition, Graph graph, Context context, unsigned value,
                                      unsigned flags) {
  if (setting("MSC_SIM_DRIVER", kOldestConditionalDriver) < kOldestConditionalDriver) return kNotSupported;
  if (context != &primary || graph->root != graph) return kInvalidValue;
  graph->conditions.push_back(*condition = variables.size());
  variables.push_back({flags == kAssignDefault ? value : ~0U});
  return kSuccess;
}

Result cuGraphAddNode_v2(GraphNode* node, Graph graph, const GraphNode* before, const EdgeData* edges,
                         std::size_t count, ConditionalNode* parameters) {
  const Condition condition = parameters->condition;
  const int type = parameters->type;
  if (edges || parameters->node_type != kConditionalNode || (type != kIf && type != kWhile) ||
      parameters->body_count != 1 || parameters->context != &primary ||
      std::ranges::count(graph->root->conditions, condition) == 0 || std::exchange(variables[condition].has_node, true))
    return kInvalidValue;
  static std::deque<Graph> given;
  Graph body = given.emplace_back(&graph->bodies.emplace_back());
  body->root = graph->root;
  parameters->bodies = &given.back();
  return add_node(node, graph, before, count, [=] { run_conditional(condition, type, body); });
}

Result cuGraphInstantiateWithFlags(Executable* executable, Graph graph, unsigned long long flags) {
  const auto has_node = [](Condition condition) { return variables[condition].has_node; };
  if (is_broken(__func__) || flags != 0 || !std::ranges::all_of(graph->conditions, has_node)) return kInvalidValue;
  *executable = new CUgraphExec_st{graph->nodes, graph->conditions};
  return kSuccess;
}

Result cuGraphExecDestroy(Executable executable) {
  delete executable;
  return drain();
}

Result cuGraphLaunch(Executable executable, Stream stream) {
  log("launch", 0);
  return enqueue(stream, [=] {
    live_handles = executable->conditions;
    for (const Condition condition : live_handles) variables[condition].value = variables[condition].initial;
    queue.emplace_front([] { live_handles.clear(); });
    run_next(executable->nodes);
  });
}

// For device code.
void cudaGraphSetConditional(Condition condition, unsigned value) {
  if (std::ranges::count(live_handles, condition) == 0) fault("a condition that is not the running graph's");
  variables[condition].value = value;
}
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

}  // namespace msc::cuda::sim
