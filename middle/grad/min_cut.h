// A minimum cut of a directed graph, by Dinic's algorithm.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

namespace msc::grad {

class FlowNetwork {
 public:
  using Node = std::uint32_t;
  static constexpr Node kSource = 0;
  static constexpr Node kSink = 1;
  static constexpr std::int64_t kUnlimited = std::numeric_limits<std::int64_t>::max() / 2;

  Node add_node();
  void connect(Node from, Node to, std::int64_t capacity = kUnlimited);

  // For each node, whether it is on the source's side of the minimum cut that lies nearest to the source.
  std::vector<bool> cut();

 private:
  struct Edge {
    Node to;
    std::int64_t room;
  };

  bool find_levels();
  void saturate();

  std::vector<Edge> edges_;  // Edge e ^ 1 is the reverse of edge e.
  std::vector<std::vector<std::uint32_t>> leaving_{2};
  std::vector<int> levels_;
};

}  // namespace msc::grad
