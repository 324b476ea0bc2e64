// No LLVM IR pass runs on a kernel, so this writer hoists, unrolls and promotes to registers as it goes. Each node is
// evaluated in the outermost loop that binds all its axes, and each reduction stays in a register for as long as the
// element that it folds into does not change.
#include "backend/cpu/loops.h"

#include <algorithm>
#include <map>

#include "backend/cpu/elements.h"
#include "backend/cpu/lanes.h"
#include "backend/cpu/stages.h"
#include "support/isa.h"

namespace msc::cpu {
namespace {

using fuse::AxisSet;
using fuse::Node;
using fuse::NodeId;
using fuse::Output;

constexpr std::int64_t kMostUnrolledCost = 64;  // Trips times the cost of each.
constexpr std::int64_t kMostUnrolledTrips = 4;
constexpr std::int64_t kMostRepeatedCost = 24;  // A costlier body is masked, not copied, for its last lanes.
constexpr std::int64_t kMostChainedTerms = 64;  // One lane adds no more terms than this in float32.

class LoopWriter {
 public:
  LoopWriter(const ir::Function& function, const fuse::Kernel& kernel, const Schedule& schedule, ir::Sizes& sizes)
      : function_(function),
        kernel_(kernel),
        schedule_(schedule),
        sizes_(sizes),
        stages_(plan_stages(kernel, schedule, sizes)),
        code_(sizes) {}

  KernelFunction run() && {
    scope_.nodes.resize(kernel_.nodes.size());
    for (const Node& node : kernel_.nodes)
      if (!node.access.map.strides.empty()) track(node.access.map);
    for (const Output& output : kernel_.outputs) track(output.map);
    for (std::size_t i = 0; i < kernel_.results.size(); ++i) {
      const fuse::Result& result = kernel_.results[i];
      const Value copy =
          schedule_.partial[i] ? code_.mul(code_.chunk(), code_.size(sizes_.product(result.shape))) : index(0);
      results_.push_back(code_.advance(code_.result(i), memory_type(stored_dtype(i)), copy));
    }
    write_level(0);
    return std::move(code_).finish();
  }

 private:
  // What holds inside the loops that are open.
  struct Scope {
    AxisSet bound = 0;
    Mask mask;
    std::optional<int> stage;  // Set only inside the loops over the reduced axes.
    std::vector<std::optional<Value>> nodes;
    Values offsets;  // For each of strides_.
    Value kept_offset = index(0);
    std::int64_t copies = 1;  // How many times unrolling repeats the code that is being written.
  };

  // The key of an accumulator: a Reduce node's id, or this for an output.
  std::size_t key_of(const Output& output) const { return kernel_.nodes.size() + (&output - kernel_.outputs.data()); }
  int lanes_for(AxisSet axes) const {
    return schedule_.vector_axis && (axes & axis_bit(*schedule_.vector_axis)) != 0 ? schedule_.lanes : 1;
  }
  bool is_bound(AxisSet axes) const { return (axes & ~scope_.bound) == 0; }

  ir::DType stored_dtype(std::size_t result) const {
    return schedule_.wide[result] ? ir::DType::F64 : kernel_.results[result].dtype;
  }

  // Addresses.

  void track(const fuse::IndexMap& map) {
    if (std::ranges::count(strides_, map.strides) != 0) return;
    strides_.push_back(map.strides);
    scope_.offsets.push_back(index(0));
  }

  Value moving_offset(const fuse::IndexMap& map) const {
    const auto found = std::ranges::find(strides_, map.strides);
    return found == strides_.end() ? index(0) : scope_.offsets[found - strides_.begin()];
  }

  Value vector_stride(const fuse::IndexMap& map) {
    return schedule_.vector_axis ? code_.size(map.strides[*schedule_.vector_axis]) : index(0);
  }

  Strided place(const Value& data, const fuse::IndexMap& map, ir::DType dtype) {
    const Value moved = code_.advance(data, memory_type(dtype), moving_offset(map));
    return {code_.advance(moved, memory_type(dtype), code_.size(map.offset)), vector_stride(map)};
  }

  Value read(const Strided& from, ir::DType dtype, int lanes) {
    return from_memory(code_, load_lanes(code_, {memory_type(dtype), lanes}, from, lanes > 1 ? scope_.mask : Mask()),
                       dtype);
  }

  Value kept_address(NodeId id) {
    const Type element = memory_type(kernel_.nodes[id].dtype);
    const Value buffer = code_.reserve(concat("kept", id), stages_.kept_elements * element.scalar_bytes());
    return code_.advance(buffer, element.scalar, scope_.kept_offset);
  }

  // Nodes.

  Value compute(const Node& node) {
    const fuse::IndexMap& map = node.access.map;
    const int lanes = lanes_for(node.varies);
    if (node.kind == Node::Kind::Load) {
      if (std::optional<Value> uniform = uniform_element(function_, node.access.tensor)) return *uniform;
      return read(place(code_.input(node.access.tensor), map, node.dtype), node.dtype, lanes);
    }
    if (node.kind == Node::Kind::Index) {
      const Value first = code_.add(moving_offset(map), code_.size(map.offset));
      if (lanes == 1) return first;
      return code_.binary("add", code_.binary("mul", steps({Scalar::I64, lanes}, 1), vector_stride(map)), first);
    }
    Values operands;
    for (const NodeId operand : node.operands) operands.push_back(*scope_.nodes[operand]);
    const ir::DType from = kernel_.nodes[node.operands.back()].dtype;
    return apply(code_, ir::expand(node.code, from, node.dtype), std::move(operands));
  }

  // Evaluates the nodes, up to that stage, whose axes the open loops now bind.
  void evaluate_nodes(int stage) {
    for (NodeId id = 0; id < kernel_.nodes.size(); ++id) {
      const Node& node = kernel_.nodes[id];
      const Need need = scope_.stage ? stages_.needs[stage][id] : Need::Compute;
      std::optional<Value>& value = scope_.nodes[id];
      if (value || need == Need::None || node.stage > stage || !is_bound(node.varies)) continue;
      if (need == Need::Reload) {
        value =
            from_memory(code_, code_.load({memory_type(node.dtype), schedule_.lanes}, kept_address(id)), node.dtype);
        continue;
      }
      value = compute(node);
      if (need != Need::ComputeAndKeep) continue;
      const Value kept = to_memory(code_, code_.splat(*value, schedule_.lanes));
      code_.store(kept, kept_address(id));
    }
  }

  // Folds and outputs.

  Value identity(ir::Opcode operation, ir::DType dtype, int lanes) {
    return code_.splat(element_of(identity_of(operation, dtype), 0), lanes);
  }

  void accumulate(std::size_t key, ir::Opcode operation, NodeId node) {
    Value& sum = accumulators_.at(key);
    const Value next = fold(code_, operation, *scope_.nodes[node], sum, kernel_.nodes[node].dtype);
    sum = scope_.mask && sum.type.lanes > 1 ? code_.select(*scope_.mask, next, sum) : next;
  }

  // The value has a lane for each of the output's points.
  void store(const Output& output, Value value) {
    const ir::DType dtype = stored_dtype(output.result);
    if (schedule_.wide[output.result]) value = code_.convert("fpext", value, Scalar::Double);
    const Strided target = place(results_[output.result], output.map, dtype);
    if (output.combine && target.stride.known == 0) value = fold_lanes(code_, *output.combine, value, dtype);
    const int lanes = value.type.lanes;
    if (output.combine && (schedule_.accumulated[output.result] || kernel_.results[output.result].base))
      value = fold(code_, *output.combine, read(target, dtype, lanes), value, dtype);
    store_lanes(code_, to_memory(code_, value), target, lanes > 1 ? scope_.mask : Mask());
  }

  void write_outputs(int stage) {
    for (const Output& output : kernel_.outputs) {
      const Node& node = kernel_.nodes[output.node];
      if (output.axes != scope_.bound || node.stage != stage) continue;
      if (accumulators_.contains(key_of(output))) {
        accumulate(key_of(output), *output.combine, output.node);
        continue;
      }
      Value value = code_.splat(*scope_.nodes[output.node], lanes_for(output.axes));
      if (output.combine && scope_.mask && value.type.lanes > 1 && vector_stride(output.map).known == 0)
        value = code_.select(*scope_.mask, value, identity(*output.combine, node.dtype, 1));
      store(output, value);
    }
  }

  std::vector<const Output*> open_accumulators() {
    std::vector<const Output*> opened;
    for (const Output& output : kernel_.outputs) {
      const Node& node = kernel_.nodes[output.node];
      if (!output.combine || is_bound(output.axes) || !is_bound(varying_axes(output.map))) continue;
      if (scope_.stage.value_or(node.stage) != node.stage || accumulators_.contains(key_of(output))) continue;
      accumulators_[key_of(output)] = identity(*output.combine, node.dtype, lanes_for(output.axes));
      opened.push_back(&output);
    }
    return opened;
  }

  // Loops.

  void write_level(std::size_t depth) {
    const int stage = scope_.stage.value_or(0);
    evaluate_nodes(stage);
    const std::vector<const Output*> opened = open_accumulators();
    if (depth == kernel_.axes.size()) {
      write_outputs(stage);
      for_reductions(stage, [&](NodeId id, const Node& node) { accumulate(id, node.code, node.operands[0]); });
    } else if (depth == kernel_.parallel) {
      write_row();
    } else {
      write_loop(depth);
    }
    for (const Output* output : opened) store(*output, accumulators_.extract(key_of(*output)).mapped());
  }

  void for_reductions(int stage, FunctionRef<void(NodeId, const Node&)> visit) const {
    for (NodeId id = 0; id < kernel_.nodes.size(); ++id)
      if (kernel_.nodes[id].kind == Node::Kind::Reduce && kernel_.nodes[id].stage == stage + 1)
        visit(id, kernel_.nodes[id]);
  }

  void write_row() {
    for (int stage = 0; stage < std::ssize(stages_.needs); ++stage) {
      evaluate_nodes(stage);
      write_outputs(stage);
      if (std::ranges::count(stages_.needs[stage], Need::None) == std::ssize(kernel_.nodes)) continue;
      for_reductions(stage, [&](NodeId id, const Node& node) {
        accumulators_[id] = identity(node.code, node.dtype, schedule_.lanes);
      });
      scope_.stage = stage;
      write_loop(kernel_.parallel);
      scope_.stage.reset();
      for_reductions(stage, [&](NodeId id, const Node& node) {
        const Value sum = accumulators_.extract(id).mapped();
        scope_.nodes[id] = lanes_for(scope_.bound) > 1 ? sum : fold_lanes(code_, node.code, sum, node.dtype);
      });
    }
  }

  void write_trip(std::size_t depth, const Value& position, Mask mask, std::int64_t copies) {
    const std::size_t axis = schedule_.order[depth];
    const Scope outer = scope_;
    scope_.bound |= axis_bit(axis);
    scope_.copies *= copies;
    if (mask) scope_.mask = std::move(mask);
    for (std::size_t i = 0; i < strides_.size(); ++i)
      scope_.offsets[i] = code_.add(scope_.offsets[i], code_.mul(position, code_.size(strides_[i][axis])));
    scope_.kept_offset = code_.add(scope_.kept_offset, code_.mul(position, index(stages_.kept_strides[axis])));
    write_level(depth + 1);
    scope_ = outer;
  }

  Values carried() const {
    Values values;
    for (const auto& [key, value] : accumulators_) values.push_back(value);
    return values;
  }

  void set_carried(const Values& values) {
    auto next = values.begin();
    for (auto& [key, value] : accumulators_) value = *next++;
  }

  // With `masked`, the last trip may reach past the end.
  void write_trips(std::size_t depth, const Value& begin, const Value& end, bool masked) {
    const std::int64_t step = schedule_.step_of(schedule_.order[depth]);
    const auto trip = [&](const Value& position, std::int64_t copies) {
      const auto rest = [&] {
        return end.known && position.known ? index(*end.known - *position.known) : code_.binary("sub", end, position);
      };
      write_trip(depth, position, masked ? Mask(first_lanes(code_, rest(), schedule_.lanes)) : Mask(), copies);
    };
    const std::int64_t trips = begin.known && end.known ? (*end.known - *begin.known + step - 1) / step : INT64_MAX;
    if (depth + 1 == kernel_.axes.size() && trips <= kMostUnrolledTrips &&
        trips * scope_.copies * schedule_.cost <= kMostUnrolledCost) {
      for (std::int64_t i = 0; i < trips; ++i) trip(index(*begin.known + i * step), trips);
      return;
    }
    const auto loop = [&](const Value& first, const Value& last) {
      set_carried(code_.loop(first, last, step, carried(), [&](const Value& position, const Values& values) {
        set_carried(values);
        trip(position, 1);
        return carried();
      }));
    };
    const std::int64_t block = std::max<std::int64_t>(kMostChainedTerms / trips_from(depth + 1), 1);
    if (std::min(trips, trips_of(depth)) <= block || float32_sums().empty()) return loop(begin, end);
    write_blocks(begin, end, block * step, loop);
  }

  std::int64_t trips_of(std::size_t depth) const {
    const std::size_t axis = schedule_.order[depth];
    const std::optional<std::int64_t> extent = sizes_.known(kernel_.axes[axis]);
    return extent ? std::max<std::int64_t>((*extent - 1) / schedule_.step_of(axis) + 1, 1) : INT64_MAX;
  }

  // The trips of this loop times those of the loops inside it, capped at kMostChainedTerms.
  std::int64_t trips_from(std::size_t depth) const {
    if (depth == kernel_.axes.size()) return 1;
    return std::min(std::min(trips_of(depth), kMostChainedTerms) * trips_from(depth + 1), kMostChainedTerms);
  }

  // The positions of the float32 sums among the carried values.
  std::vector<std::size_t> float32_sums() const {
    std::vector<std::size_t> positions;
    for (std::size_t position = 0; const auto& [key, value] : accumulators_) {
      const std::size_t nodes = kernel_.nodes.size();
      const ir::Opcode operation = key < nodes ? kernel_.nodes[key].code : *kernel_.outputs[key - nodes].combine;
      if (operation == ir::Opcode::Add && value.type.scalar == Scalar::Float) positions.push_back(position);
      ++position;
    }
    return positions;
  }

  // Runs a loop a block at a time. Each float32 sum starts a block from zero, and the blocks add up in float64, so
  // the error does not grow with the length and the inner loop keeps its speed.
  void write_blocks(const Value& begin, const Value& end, std::int64_t length,
                    FunctionRef<void(const Value&, const Value&)> loop) {
    const std::vector<std::size_t> sums = float32_sums();
    Values totals = carried();
    for (const std::size_t i : sums) totals[i] = code_.convert("fpext", totals[i], Scalar::Double);
    totals = code_.loop(begin, end, length, totals, [&](const Value& first, const Values& before) {
      Values values = before;
      for (const std::size_t i : sums) values[i] = real(before[i].type.with(Scalar::Float), 0);
      set_carried(values);
      loop(first, code_.intrinsic("smin", {code_.add(first, index(length)), end}));
      values = carried();
      for (const std::size_t i : sums)
        values[i] = code_.binary("fadd", before[i], code_.convert("fpext", values[i], Scalar::Double));
      return values;
    });
    for (const std::size_t i : sums) totals[i] = code_.convert("fptrunc", totals[i], Scalar::Float);
    set_carried(totals);
  }

  void write_loop(std::size_t depth) {
    const std::size_t axis = schedule_.order[depth];
    const Value extent = code_.size(kernel_.axes[axis]);
    const bool is_chunked = axis == schedule_.chunk_axis;
    const Value begin = is_chunked ? code_.begin() : index(0), end = is_chunked ? code_.end() : extent;
    const std::int64_t step = schedule_.step_of(axis);
    if (step == 1 || extent.known.value_or(1) % step == 0) return write_trips(depth, begin, end, false);
    // Where masks are free, masking every trip halves the code.
    if (host_isa() == Isa::Avx512 && schedule_.cost > kMostRepeatedCost) return write_trips(depth, begin, end, true);
    const Value whole = end.known ? index(*end.known & -step) : code_.binary("and", end, index(-step));
    write_trips(depth, begin, whole, false);
    write_trips(depth, whole, end, true);
  }

  const ir::Function& function_;
  const fuse::Kernel& kernel_;
  const Schedule& schedule_;
  ir::Sizes& sizes_;
  const Stages stages_;
  KernelCode code_;
  std::vector<ir::SizeIds> strides_;
  Values results_;
  Scope scope_;
  std::map<std::size_t, Value> accumulators_;
};

}  // namespace

KernelFunction emit_loops(const ir::Function& function, const fuse::Kernel& kernel, const Schedule& schedule,
                          ir::Sizes& sizes) {
  return LoopWriter(function, kernel, schedule, sizes).run();
}

}  // namespace msc::cpu
