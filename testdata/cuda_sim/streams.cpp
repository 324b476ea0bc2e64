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
  std::vector<CUgraphConditionalHandle> conditions;  // Of a root.
};
struct CUgraphExec_st {
  std::vector<Work> nodes;
  std::vector<CUgraphConditionalHandle> conditions;
};
struct CUstream_st {
  bool is_blocking;
  std::unique_ptr<CUgraph_st> capture;
};
struct CUctx_st {
  int device;
};

namespace msc::cuda::sim {

namespace {

constexpr int kOldestConditionalDriver = 12040;

struct Variable {
  unsigned initial;
  unsigned value = 0;
  bool has_node = false;
};

CUctx_st primary;
thread_local bool has_context = false;
std::deque<Work> queue;
std::vector<Variable> variables;                     // By CUgraphConditionalHandle.
std::vector<CUgraphConditionalHandle> live_handles;  // Those of the graph that is running.

// Runs the queue until it is empty or a kernel reads the host's memory. As on a device, a failed kernel spoils every
// later call.
CUresult advance() {
  if (!has_context) return CUDA_ERROR_INVALID_CONTEXT;
  for (;;) {
    const Progress progress = advance_grid();
    if (progress != Progress::Finished)
      return progress == Progress::Running ? CUDA_ERROR_NOT_READY : CUDA_ERROR_ILLEGAL_ADDRESS;
    if (queue.empty()) return CUDA_SUCCESS;
    const Work work = std::move(queue.front());
    queue.pop_front();
    work();
  }
}

void run_next(const std::vector<Work>& nodes) { queue.insert(queue.begin(), nodes.begin(), nodes.end()); }

void run_conditional(CUgraphConditionalHandle condition, CUgraphConditionalNodeType type, const CUgraph_st* body) {
  if (variables[condition].value == 0) return;
  if (type == CU_GRAPH_COND_TYPE_WHILE) queue.emplace_front([=] { run_conditional(condition, type, body); });
  run_next(body->nodes);
}

CUresult add_node(CUgraphNode* node, CUgraph graph, const CUgraphNode* before, std::size_t count, Work work) {
  const auto name = [&](std::size_t size) {
    return reinterpret_cast<CUgraphNode>(reinterpret_cast<CUdeviceptr>(graph) + size);
  };
  if (graph->nodes.empty() ? count != 0 : count != 1 || *before != name(graph->nodes.size()))
    return CUDA_ERROR_INVALID_VALUE;
  graph->nodes.push_back(std::move(work));
  *node = name(graph->nodes.size());
  return CUDA_SUCCESS;
}

}  // namespace

CUresult enqueue(CUstream stream, Work work) {
  if (!has_context) return CUDA_ERROR_INVALID_CONTEXT;
  if (is_capturing(stream)) {
    stream->capture->nodes.push_back(std::move(work));
  } else {
    if (stream && !stream->is_blocking)
      return CUDA_ERROR_NOT_SUPPORTED;  // It would race with the default stream's copies.
    queue.push_back(std::move(work));
  }
  return CUDA_SUCCESS;
}

CUresult drain() {
  CUresult result = CUDA_ERROR_NOT_READY;
  while (result == CUDA_ERROR_NOT_READY) result = advance();
  return result;
}

bool is_capturing(CUstream stream) { return stream && stream->capture; }

int current_device() { return primary.device; }

}  // namespace msc::cuda::sim

using namespace msc::cuda::sim;

extern "C" {

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, int device) {
  primary.device = device;
  *context = &primary;
  return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context) {
  has_context = context == &primary;
  return CUDA_SUCCESS;
}

CUresult cuStreamCreate(CUstream* stream, unsigned flags) {
  *stream = new CUstream_st{flags != CU_STREAM_NON_BLOCKING};
  return has_context ? CUDA_SUCCESS : CUDA_ERROR_INVALID_CONTEXT;
}

CUresult cuStreamQuery(CUstream stream) {
  return is_capturing(stream) ? CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED : advance();
}

CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode) {
  if (!stream || stream->capture) return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED;
  stream->capture = std::make_unique<CUgraph_st>();
  return CUDA_SUCCESS;
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph* graph) {
  if (!is_capturing(stream)) return CUDA_ERROR_INVALID_VALUE;
  *graph = stream->capture.release();
  return CUDA_SUCCESS;
}

CUresult cuGraphCreate(CUgraph* graph, unsigned flags) {
  *graph = new CUgraph_st;
  return flags == 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGraphDestroy(CUgraph graph) {
  if (graph->root != graph) return CUDA_ERROR_INVALID_VALUE;
  delete graph;
  return CUDA_SUCCESS;
}

CUresult cuGraphAddChildGraphNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* before, std::size_t count,
                                  CUgraph child) {
  if (!child->bodies.empty()) return CUDA_ERROR_NOT_SUPPORTED;
  return add_node(node, graph, before, count, [nodes = child->nodes] { run_next(nodes); });
}

CUresult cuGraphConditionalHandleCreate(CUgraphConditionalHandle* condition, CUgraph graph, CUcontext context,
                                        unsigned value, unsigned flags) {
  if (setting("MSC_SIM_DRIVER", kOldestConditionalDriver) < kOldestConditionalDriver) return CUDA_ERROR_NOT_SUPPORTED;
  if (context != &primary || graph->root != graph) return CUDA_ERROR_INVALID_VALUE;
  graph->conditions.push_back(*condition = variables.size());
  variables.push_back({flags == CU_GRAPH_COND_ASSIGN_DEFAULT ? value : ~0U});
  return CUDA_SUCCESS;
}

CUresult cuGraphAddNode_v2(CUgraphNode* node, CUgraph graph, const CUgraphNode* before, const CUgraphEdgeData* edges,
                           std::size_t count, CUgraphNodeParams* parameters) {
  const CUgraphConditionalHandle condition = parameters->conditional.handle;
  const CUgraphConditionalNodeType type = parameters->conditional.type;
  const auto unused = std::span(parameters->reserved1).subspan(sizeof parameters->conditional / sizeof(long long));
  if (edges || parameters->type != CU_GRAPH_NODE_TYPE_CONDITIONAL ||
      (type != CU_GRAPH_COND_TYPE_IF && type != CU_GRAPH_COND_TYPE_WHILE) || parameters->conditional.size != 1 ||
      parameters->conditional.ctx != &primary || std::ranges::count(unused, 0) != std::ssize(unused) ||
      parameters->reserved2 != 0 || std::ranges::count(graph->root->conditions, condition) == 0 ||
      std::exchange(variables[condition].has_node, true))
    return CUDA_ERROR_INVALID_VALUE;
  static std::deque<CUgraph> given;
  CUgraph body = given.emplace_back(&graph->bodies.emplace_back());
  body->root = graph->root;
  parameters->conditional.phGraph_out = &given.back();
  return add_node(node, graph, before, count, [=] { run_conditional(condition, type, body); });
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec* executable, CUgraph graph, unsigned long long flags) {
  const auto has_node = [](CUgraphConditionalHandle condition) { return variables[condition].has_node; };
  if (is_broken(__func__) || flags != 0 || !std::ranges::all_of(graph->conditions, has_node))
    return CUDA_ERROR_INVALID_VALUE;
  *executable = new CUgraphExec_st{graph->nodes, graph->conditions};
  return CUDA_SUCCESS;
}

CUresult cuGraphExecDestroy(CUgraphExec executable) {
  delete executable;
  return drain();
}

CUresult cuGraphLaunch(CUgraphExec executable, CUstream stream) {
  log("launch", 0);
  return enqueue(stream, [=] {
    live_handles = executable->conditions;
    for (const CUgraphConditionalHandle condition : live_handles)
      variables[condition].value = variables[condition].initial;
    queue.emplace_front([] { live_handles.clear(); });
    run_next(executable->nodes);
  });
}

// For device code.
void cudaGraphSetConditional(CUgraphConditionalHandle condition, unsigned value) {
  if (std::ranges::count(live_handles, condition) == 0) fault("a condition that is not the running graph's");
  variables[condition].value = value;
}
}
