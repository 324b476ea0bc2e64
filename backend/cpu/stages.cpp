#include "backend/cpu/stages.h"

#include <algorithm>

#include "middle/ops/primitive.h"

namespace msc::cpu {
namespace {

using fuse::Node;

constexpr std::int64_t kMostKeptElements = 32 << 10;  // In all of a kernel's arrays together.
constexpr int kLeastKeptCost = 4;

void lay_out_buffer(const fuse::Kernel& kernel, const Schedule& schedule, const ir::Sizes& sizes, Stages& stages) {
  stages.kept_strides.resize(kernel.axes.size());
  std::int64_t elements = schedule.lanes;
  for (std::size_t axis = kernel.axes.size(); axis-- > kernel.parallel;) {
    const std::optional<std::int64_t> extent = sizes.known(kernel.axes[axis]);
    if (!extent || *extent > kMostKeptElements || elements > kMostKeptElements) return;
    const std::int64_t step = schedule.step_of(axis);
    stages.kept_strides[axis] = elements / step;
    elements *= (*extent + step - 1) / step;
  }
  stages.kept_elements = elements;
}

}  // namespace

Stages plan_stages(const fuse::Kernel& kernel, const Schedule& schedule, const ir::Sizes& sizes) {
  const std::vector<Node>& nodes = kernel.nodes;
  Stages stages;
  lay_out_buffer(kernel, schedule, sizes, stages);
  std::int64_t spare_buffers = stages.kept_elements > 0 ? kMostKeptElements / stages.kept_elements : 0;
  const fuse::AxisSet reduced = kernel.all_axes() & ~kernel.parallel_axes();
  const fuse::AxisSet everywhere = reduced | (schedule.vector_axis ? axis_bit(*schedule.vector_axis) : 0);

  std::vector<int> costs(nodes.size());
  for (std::size_t id = 0; id < nodes.size(); ++id) {
    if (nodes[id].kind != Node::Kind::Apply || (nodes[id].varies & reduced) == 0) continue;
    costs[id] = ir::primitive(nodes[id].code).cost;
    for (const fuse::NodeId operand : nodes[id].operands) costs[id] += std::min(costs[operand], kLeastKeptCost);
  }

  std::vector<Need*> first_needs(nodes.size());
  stages.needs.assign(kernel.stage_count(), std::vector<Need>(nodes.size()));
  for (int stage = 0; stage < std::ssize(stages.needs); ++stage) {
    std::vector<Need>& needs = stages.needs[stage];
    for (const fuse::Output& output : kernel.outputs)
      if (nodes[output.node].stage == stage && output.axes == kernel.all_axes()) needs[output.node] = Need::Compute;
    for (const Node& node : nodes)
      if (node.kind == Node::Kind::Reduce && node.stage == stage + 1) needs[node.operands[0]] = Need::Compute;

    for (std::size_t id = nodes.size(); id-- > 0;) {
      if (needs[id] == Need::None || (nodes[id].varies & reduced) == 0) continue;
      Need*& first = first_needs[id];
      const bool is_worthwhile = costs[id] >= kLeastKeptCost && (nodes[id].varies & everywhere) == everywhere;
      if (first && is_worthwhile && (*first == Need::ComputeAndKeep || spare_buffers-- > 0)) {
        *first = Need::ComputeAndKeep;
        needs[id] = Need::Reload;
        continue;
      }
      if (!first) first = &needs[id];
      for (const fuse::NodeId operand : nodes[id].operands) needs[operand] = Need::Compute;
    }
  }
  return stages;
}

}  // namespace msc::cpu
