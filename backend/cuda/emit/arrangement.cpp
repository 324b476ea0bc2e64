#include "backend/cuda/emit/arrangement.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "backend/cuda/device/abi.h"

namespace msc::cuda {
namespace {

using fuse::AxisSet;
using fuse::Output;

constexpr std::int64_t kMaxSteps = 16;  // A lane keeps a value for each in registers.

bool has(AxisSet axes, std::size_t axis) { return (axes >> axis & 1) != 0; }

class Arranger {
 public:
  Arranger(const fuse::Kernel& kernel, ir::Sizes& sizes) : result_{kernel}, kernel_(result_.kernel), sizes_(sizes) {}

  Arrangement run() && {
    const auto reduction = std::ranges::find_if(kernel_.outputs, [&](const Output& out) {
      return is_reduction(out) && !is_total(out) && out.shared != kernel_.all_axes();
    });
    if (kernel_.stage_count() == 1 && reduction != kernel_.outputs.end()) make_rows_for(*reduction);
    choose_lanes();
    for (const Output& out : kernel_.outputs) result_.sinks.push_back(sink_of(out));
    return std::move(result_);
  }

 private:
  ir::SizeId count(std::size_t first) { return sizes_.product(std::span(kernel_.axes).subspan(first)); }

  // Whether it makes its whole result, by folding over the shared axes.
  bool is_reduction(const Output& out) const {
    for (std::size_t axis = 0; axis < kernel_.axes.size(); ++axis)
      if (has(out.shared, axis) && out.map.strides[axis] != ir::kZero) return false;
    return out.combine && out.shared != 0 && !kernel_.results[out.result].base;
  }

  bool is_total(const Output& out) {
    return is_reduction(out) && sizes_.product(kernel_.results[out.result].shape) == ir::kOne;
  }

  // Whether its result is one row, with the axes from `first` on.
  bool folds_across_rows(const Output& out, std::size_t first) {
    const ir::SizeIds dense = sizes_.dense_strides(std::span(kernel_.axes).subspan(first));
    return is_reduction(out) && out.axes == kernel_.all_axes() && out.shared == (AxisSet{1} << first) - 1 &&
           std::ranges::equal(dense, std::span(out.map.strides).subspan(first));
  }

  // Whether each stride steps past all that the smaller ones reach.
  bool is_injective(const Output& out) const {
    std::vector<std::pair<std::int64_t, std::int64_t>> steps;
    for (std::size_t axis = 0; axis < kernel_.axes.size(); ++axis) {
      const auto stride = sizes_.known(out.map.strides[axis]), extent = sizes_.known(kernel_.axes[axis]);
      if (!stride || !extent) return false;
      if (has(out.axes, axis) && *extent > 1) steps.emplace_back(std::abs(*stride), *extent);
    }
    std::ranges::sort(steps);
    std::int64_t reach = 0;
    for (const auto& [stride, extent] : steps) {
      if (stride <= reach) return false;
      reach += stride * (extent - 1);
    }
    return true;
  }

  std::int64_t lanes_for(std::size_t parallel) {
    const std::int64_t length = sizes_.known(count(parallel)).value_or(0);
    const std::optional<std::int64_t> points = sizes_.known(count(0));
    if (length == 0 || points == 0 || length > kMaxSteps * device::kBlockThreads) return 0;
    if (length <= kMaxSteps || (points && *points <= device::kSoloPoints)) return 1;
    return length <= kMaxSteps * device::kWarpThreads ? device::kWarpThreads : device::kBlockThreads;
  }

  void choose_lanes() {
    if (kernel_.parallel == kernel_.axes.size()) return;
    const std::int64_t length = sizes_.known(count(kernel_.parallel)).value_or(0);
    if (result_.rows_are_adjacent && length > kMaxSteps) return;
    result_.lanes = lanes_for(kernel_.parallel);
    if (result_.lanes != 0) result_.steps = (length + result_.lanes - 1) / result_.lanes;
  }

  void make_rows_for(const Output& reduction) {
    const AxisSet shared = reduction.shared;
    const auto shared_count = static_cast<std::size_t>(std::popcount(shared));
    if (folds_across_rows(reduction, shared_count) && lanes_for(shared_count) != 0) {
      kernel_.parallel = shared_count;
      return;
    }
    result_.rows_are_adjacent = !has(shared, kernel_.axes.size() - 1);
    move_last(shared);
    kernel_.parallel = kernel_.axes.size() - shared_count;
    for (Output& out : kernel_.outputs) {
      if (!is_reduction(out) || out.shared != (kernel_.all_axes() & ~kernel_.parallel_axes())) continue;
      kernel_.nodes.push_back({.kind = fuse::Node::Kind::Reduce,
                               .dtype = kernel_.nodes[out.node].dtype,
                               .code = *out.combine,
                               .operands = {out.node},
                               .varies = kernel_.parallel_axes(),
                               .stage = 1});
      out = {out.result, static_cast<fuse::NodeId>(kernel_.nodes.size() - 1), out.map, kernel_.parallel_axes()};
    }
  }

  void move_last(AxisSet moved) {
    std::vector<std::size_t> order(kernel_.axes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [&](std::size_t axis) { return !has(moved, axis); });
    const auto reorder = [&](ir::SizeIds& list, AxisSet& set) {
      const ir::SizeIds old_list = list;
      const AxisSet old_set = std::exchange(set, 0);
      for (std::size_t axis = 0; axis < order.size(); ++axis) {
        if (!list.empty()) list[axis] = old_list[order[axis]];
        set |= AxisSet{has(old_set, order[axis])} << axis;
      }
    };
    AxisSet none = 0;
    reorder(kernel_.axes, none);
    for (fuse::Node& node : kernel_.nodes) reorder(node.access.map.strides, node.varies);
    for (Output& out : kernel_.outputs) reorder(out.map.strides, out.shared);
  }

  Sink sink_of(const Output& out) {
    if (!out.combine) return Sink::Store;
    if (is_total(out)) return Sink::Total;
    if (result_.lanes != 0 && folds_across_rows(out, kernel_.parallel)) return Sink::AcrossRows;
    return out.shared == 0 || is_injective(out) ? Sink::Update : Sink::Atomic;
  }

  Arrangement result_;
  fuse::Kernel& kernel_;
  ir::Sizes& sizes_;
};

}  // namespace

Arrangement arrange(const fuse::Kernel& kernel, ir::Sizes& sizes) { return Arranger(kernel, sizes).run(); }

}  // namespace msc::cuda
