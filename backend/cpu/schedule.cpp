#include "backend/cpu/schedule.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "backend/cpu/lanes.h"
#include "backend/cpu/math.h"
#include "backend/runtime/launch.h"
#include "middle/ops/primitive.h"

namespace msc::cpu {
namespace {

using fuse::AxisSet;
using fuse::Node;
using fuse::Output;

constexpr std::int64_t kTypicalExtent = 100;  // What a symbolic extent is assumed to be.
constexpr std::int64_t kCachedPoints = 4096;  // A kernel so small can be walked in any order.
constexpr std::int64_t kEnoughUnits = 8;
constexpr std::int64_t kMostStoredTerms = 256;
constexpr int kLongChain = 6;
constexpr double kFoldLanesCost = 12;

class Scheduler {
 public:
  Scheduler(const fuse::Kernel& kernel, ir::Sizes& sizes) : kernel_(kernel), sizes_(sizes) {}

  Schedule run() && {
    for (const Node& node : kernel_.nodes)
      schedule_.cost += node.kind == Node::Kind::Load ? 2 : ir::primitive(node.code).cost;
    schedule_.cost += 2 * std::ssize(kernel_.outputs);
    choose_vector_axis();
    interleave_vectors();
    choose_order();
    choose_chunk_axis();
    schedule_.partial.resize(kernel_.results.size());
    schedule_.accumulated.resize(kernel_.results.size());
    schedule_.wide.resize(kernel_.results.size());
    for (const Output& output : kernel_.outputs) {
      if (!output.combine || kernel_.results[output.result].base) continue;
      schedule_.partial[output.result] = schedule_.chunk_axis && (output.shared & axis_bit(*schedule_.chunk_axis)) != 0;
      schedule_.accumulated[output.result] = !is_written_once(output);
      schedule_.wide[output.result] = output.combine == ir::Opcode::Add && schedule_.accumulated[output.result] &&
                                      kernel_.results[output.result].dtype == ir::DType::F32 && stores_often(output);
    }
    return std::move(schedule_);
  }

 private:
  std::int64_t extent(std::size_t axis) const { return sizes_.known(kernel_.axes[axis]).value_or(kTypicalExtent); }

  std::optional<std::int64_t> known_points() const { return sizes_.known(sizes_.count(kernel_.axes)); }

  // Floats decide, so that an index or a mask beside them does not halve or quadruple their vectors.
  int element_bytes() const {
    std::size_t floats = 0, others = 2;
    for (const Node& node : kernel_.nodes) {
      std::size_t& widest = ir::is_float(node.dtype) ? floats : others;
      widest = std::max(widest, ir::size_of(node.dtype));
    }
    return static_cast<int>(floats > 0 ? std::max<std::size_t>(floats, 4) : others);
  }

  int lanes_along(std::size_t axis) const {
    const auto length = static_cast<std::uint64_t>(std::max<std::int64_t>(extent(axis), 1));
    return static_cast<int>(std::bit_ceil(std::min<std::uint64_t>(length, native_lanes(element_bytes()))));
  }

  double access_cost(const fuse::IndexMap& map, ir::DType dtype, std::size_t axis) const {
    const ir::SizeId size = map.strides[axis];
    const std::optional<std::int64_t> stride = sizes_.known(size);
    if (stride == 0 || stride == 1 || sizes_[size].kind == ir::Size::Kind::Moves) return 1;
    if (stride && moves_vectors(*stride, static_cast<int>(ir::size_of(dtype)))) return 2.0 * std::abs(double(*stride));
    return 2.0 * lanes_along(axis);
  }

  // The estimated cost of one point, if vectors run along this axis.
  double cost_along(std::size_t axis) const {
    double each_vector = static_cast<double>(schedule_.cost), each_run = 2;
    for (const Node& node : kernel_.nodes) {
      if (node.kind == Node::Kind::Load) each_vector += access_cost(node.access.map, node.dtype, axis);
      if (node.kind == Node::Kind::Reduce && axis >= kernel_.parallel) each_run += kFoldLanesCost / rows_of(axis);
    }
    for (const Output& output : kernel_.outputs) {
      if (output.axes == kernel_.all_axes())
        each_vector += 1.5 * access_cost(output.map, kernel_.nodes[output.node].dtype, axis);
      const AxisSet varying = varying_axes(output.map);
      if (output.combine && (varying & axis_bit(axis)) == 0) (varying >> axis != 0 ? each_vector : each_run) += 4;
    }
    const double length = std::max(static_cast<double>(extent(axis)), 1.0);
    return (each_vector * std::ceil(length / lanes_along(axis)) + each_run) / length;
  }

  // How many runs along a reduced axis make a row.
  double rows_of(std::size_t axis) const {
    double runs = 1;
    for (std::size_t other = kernel_.parallel; other < kernel_.axes.size(); ++other)
      if (other != axis) runs *= std::max(static_cast<double>(extent(other)), 1.0);
    return runs;
  }

  void choose_vector_axis() {
    double least = HUGE_VAL;
    for (std::size_t axis = kernel_.axes.size(); axis-- > 0;) {
      const double cost = cost_along(axis);
      if (cost >= least || extent(axis) < 2) continue;
      least = cost;
      schedule_.vector_axis = axis;
      schedule_.lanes = lanes_along(axis);
    }
  }

  // A processor overlaps only a few trips of a long chain of arithmetic, or of a fold, unless they are written side by
  // side. LLVM does that with a vector of two registers.
  void interleave_vectors() {
    if (!schedule_.vector_axis || schedule_.lanes < native_lanes(element_bytes())) return;
    const std::size_t axis = *schedule_.vector_axis;
    const auto is_dense = [&](const fuse::IndexMap& map) {
      return map.strides.empty() || map.strides[axis] == ir::kZero || map.strides[axis] == ir::kOne;
    };
    bool has_chain = false;
    std::vector<int> chains;  // By node: the cost of the longest path to it.
    for (const Node& node : kernel_.nodes) {
      if (!is_dense(node.access.map)) return;
      int chain = 0;
      for (const fuse::NodeId operand : node.operands) chain = std::max(chain, chains[operand]);
      if (node.kind == Node::Kind::Apply && (node.varies & axis_bit(axis)) != 0) chain += ir::primitive(node.code).cost;
      chains.push_back(chain);
      has_chain |= node.kind == Node::Kind::Reduce || chain >= kLongChain;
    }
    if (!has_chain || !std::ranges::all_of(kernel_.outputs, is_dense, &Output::map)) return;
    if (sizes_.known(kernel_.axes[axis]).value_or(1) % (2 * schedule_.lanes) == 0) schedule_.lanes *= 2;
  }

  // A small kernel runs the axes that its outputs fold innermost, so that their sums stay in registers.
  void choose_order() {
    schedule_.order.resize(kernel_.axes.size());
    std::iota(schedule_.order.begin(), schedule_.order.end(), 0);
    if (known_points().value_or(kCachedPoints + 1) > kCachedPoints) return;
    AxisSet kept = 0;
    for (const Output& output : kernel_.outputs)
      if (output.shared != 0) kept |= varying_axes(output.map);
    std::ranges::stable_partition(std::span(schedule_.order).first(kernel_.parallel),
                                  [&](std::size_t axis) { return (kept & axis_bit(axis)) != 0; });
  }

  void choose_chunk_axis() {
    const std::optional<std::int64_t> points = known_points();
    if (points && runtime::chunk_count(*points, schedule_.cost, *points, 0) == 1) return;
    std::int64_t most = 1;
    for (std::size_t axis = 0; axis < kernel_.parallel && most < kEnoughUnits; ++axis) {
      const std::int64_t units =
          sizes_.known(kernel_.axes[axis]) ? extent(axis) / schedule_.step_of(axis) : kEnoughUnits;
      if (units <= most) continue;
      most = units;
      schedule_.chunk_axis = axis;
    }
  }

  // Whether one accumulator sees everything that folds into an element, and every element has one.
  bool is_written_once(const Output& output) {
    const AxisSet varying = varying_axes(output.map);
    if ((varying & output.shared) != 0) return false;
    ir::SizeIds kept;
    bool folding = false;
    for (const std::size_t axis : schedule_.order) {
      const bool varies = (varying & axis_bit(axis)) != 0;
      if (varies && folding) return false;
      if (varies) kept.push_back(kernel_.axes[axis]);
      folding |= !varies && (output.axes & axis_bit(axis)) != 0;
    }
    return sizes_.product(kept) == sizes_.product(kernel_.results[output.result].shape);
  }

  // Whether one chunk may fold many terms into an element in memory. It folds one for each trip of every loop that
  // leaves the element's address unchanged, and that is outside a loop which changes it.
  bool stores_often(const Output& output) const {
    const AxisSet varying = varying_axes(output.map);
    double terms = 0, trips = 1;
    for (const std::size_t axis : schedule_.order) {
      if ((varying & axis_bit(axis)) != 0) {
        terms = trips;
      } else if ((output.axes & axis_bit(axis)) != 0) {
        trips *= sizes_.known(kernel_.axes[axis]) ? static_cast<double>(extent(axis)) : HUGE_VAL;
      }
    }
    const std::optional<std::int64_t> points = known_points();
    const std::int64_t chunks = schedule_.partial[output.result] && points
                                    ? runtime::chunk_count(*points, schedule_.cost, extent(*schedule_.chunk_axis), 0)
                                    : 1;
    return terms > static_cast<double>(kMostStoredTerms * chunks);
  }

  const fuse::Kernel& kernel_;
  ir::Sizes& sizes_;
  Schedule schedule_;
};

}  // namespace

AxisSet varying_axes(const fuse::IndexMap& map) {
  AxisSet axes = 0;
  for (std::size_t axis = 0; axis < map.strides.size(); ++axis)
    if (map.strides[axis] != ir::kZero) axes |= axis_bit(axis);
  return axes;
}

Schedule schedule_kernel(const fuse::Kernel& kernel, ir::Sizes& sizes) { return Scheduler(kernel, sizes).run(); }

fuse::Kernel expand_product(fuse::Kernel kernel) {
  const fuse::Product product = *std::exchange(kernel.product, std::nullopt);
  const ir::DType dtype = kernel.results[0].dtype;
  const auto load = [&](const fuse::Access& access) {
    return Node{.kind = Node::Kind::Load, .dtype = dtype, .access = access, .varies = varying_axes(access.map)};
  };
  const AxisSet rows = kernel.parallel_axes();
  kernel.nodes = {load(product.a),
                  load(product.b),
                  {Node::Kind::Apply, dtype, ir::Opcode::Mul, {0, 1}, {}, kernel.all_axes()},
                  {Node::Kind::Reduce, dtype, ir::Opcode::Add, {2}, {}, rows, 1}};
  if (product.addend) {
    kernel.nodes.push_back(load(*product.addend));
    kernel.nodes.push_back({Node::Kind::Apply, dtype, ir::Opcode::Add, {3, 4}, {}, rows, 1});
  }
  kernel.outputs = {{0, static_cast<fuse::NodeId>(kernel.nodes.size() - 1), product.c, rows}};
  return kernel;
}

}  // namespace msc::cpu
