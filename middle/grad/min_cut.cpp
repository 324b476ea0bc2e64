#include "middle/grad/min_cut.h"

#include <algorithm>

namespace msc::grad {

FlowNetwork::Node FlowNetwork::add_node() {
  leaving_.emplace_back();
  return static_cast<Node>(leaving_.size() - 1);
}

void FlowNetwork::connect(Node from, Node to, std::int64_t capacity) {
  leaving_[from].push_back(edges_.size());
  edges_.push_back({to, capacity});
  leaving_[to].push_back(edges_.size());
  edges_.push_back({from, 0});
}

std::vector<bool> FlowNetwork::cut() {
  while (find_levels()) saturate();
  std::vector<bool> reached;
  for (const int level : levels_) reached.push_back(level > 0);
  return reached;
}

// Numbers the nodes by their distance from the source, from 1. Returns whether the sink is reached.
bool FlowNetwork::find_levels() {
  levels_.assign(leaving_.size(), 0);
  levels_[kSource] = 1;
  std::vector<Node> queue{kSource};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const std::uint32_t e : leaving_[queue[i]]) {
      if (edges_[e].room == 0 || levels_[edges_[e].to] != 0) continue;
      levels_[edges_[e].to] = levels_[queue[i]] + 1;
      queue.push_back(edges_[e].to);
    }
  }
  return levels_[kSink] != 0;
}

// Fills every shortest path.
void FlowNetwork::saturate() {
  std::vector<std::size_t> tried(leaving_.size());
  std::vector<std::uint32_t> path;
  while (true) {
    const Node node = path.empty() ? kSource : edges_[path.back()].to;
    if (node == kSink) {
      std::int64_t flow = kUnlimited;
      for (const std::uint32_t e : path) flow = std::min(flow, edges_[e].room);
      for (const std::uint32_t e : path) {
        edges_[e].room -= flow;
        edges_[e ^ 1].room += flow;
      }
      path.clear();
    } else if (tried[node] == leaving_[node].size()) {
      if (path.empty()) return;
      levels_[node] = 0;
      path.pop_back();
    } else if (const std::uint32_t e = leaving_[node][tried[node]];
               edges_[e].room > 0 && levels_[edges_[e].to] == levels_[node] + 1) {
      path.push_back(e);
    } else {
      ++tried[node];
    }
  }
}

}  // namespace msc::grad
