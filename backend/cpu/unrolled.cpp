#include "backend/cpu/unrolled.h"

#include "backend/cpu/elements.h"
#include "middle/ops/primitive.h"

namespace msc::cpu {
namespace {

using fuse::AxisSet;
using fuse::Node;
using fuse::NodeId;

constexpr std::int64_t kMostPoints = 16;
constexpr std::int64_t kMostCost = 64;  // Of all points together. Tensors in registers are unrolled at any cost.

using Point = std::vector<std::int64_t>;

class Unroller {
 public:
  Unroller(FunctionCode& code, const fuse::Kernel& kernel) : code_(code), kernel_(kernel) {}

  // Everything is read before anything is written, since a result may overwrite an input.
  void run(std::vector<Place>& results) {
    const Point origin(kernel_.axes.size());
    for (const fuse::Output& output : kernel_.outputs)
      for_each_point(origin, output.axes, [&](const Point& point) { evaluate(output.node, point); });
    for (const fuse::Output& output : kernel_.outputs) {
      const ir::DType dtype = kernel_.results[output.result].dtype;
      Place& place = results[output.result];
      for_each_point(origin, output.axes, [&](const Point& point) {
        const Value position = position_of(output.map, point);
        make_addressable(place, position);
        Value value = evaluate(output.node, point);
        if (output.combine) value = fold(code_, *output.combine, read(place, dtype, position), value, dtype);
        place.data ? store_element(code_, value, *place.data, position) : void(place.elements[*position.known] = value);
      });
    }
  }

 private:
  void for_each_point(Point point, AxisSet axes, FunctionRef<void(const Point&)> visit) const {
    if (axes == 0) return visit(point);
    const int axis = std::countr_zero(axes);
    for (point[axis] = 0; point[axis] < *code_.sizes.known(kernel_.axes[axis]); ++point[axis])
      for_each_point(point, axes & (axes - 1), visit);
  }

  // A known position is out of range only in code that a failed check keeps from running.
  void make_addressable(Place& place, const Value& position) {
    if (!position.known || *position.known < 0 || *position.known >= std::ssize(place.elements)) place.in_memory(code_);
  }

  Value position_of(const fuse::IndexMap& map, const Point& point) {
    Value position = code_.size_value(map.offset);
    for (std::size_t axis = 0; axis < point.size(); ++axis)
      if (point[axis] != 0)
        position = code_.add(position, code_.mul(code_.size_value(map.strides[axis]), index(point[axis])));
    return position;
  }

  Value read(const Place& place, ir::DType dtype, const Value& position) {
    return place.data ? load_element(code_, dtype, *place.data, position) : place.elements[*position.known];
  }

  Value load(const Node& node, const Point& point) {
    const ir::ValueId tensor = node.access.tensor;
    const auto [entry, is_new] = inputs_.try_emplace(tensor);
    if (is_new && code_.home(tensor) == bufferize::Home::Registers) entry->second.elements = code_.borrow(tensor);
    if (is_new && code_.home(tensor) != bufferize::Home::Registers) entry->second.data = code_.data(tensor);
    const Value position = position_of(node.access.map, point);
    make_addressable(entry->second, position);
    return read(entry->second, node.dtype, position);
  }

  Value compute(const Node& node, const Point& point) {
    if (node.kind == Node::Kind::Load) return load(node, point);
    if (node.kind == Node::Kind::Index) return position_of(node.access.map, point);
    if (node.kind == Node::Kind::Reduce) {
      Value sum = element_of(identity_of(node.code, node.dtype), 0);
      for_each_point(point, kernel_.all_axes() & ~kernel_.parallel_axes(), [&](const Point& inner) {
        sum = fold(code_, node.code, sum, evaluate(node.operands[0], inner), node.dtype);
      });
      return sum;
    }
    Values operands;
    for (const NodeId operand : node.operands) operands.push_back(evaluate(operand, point));
    const ir::DType from = kernel_.nodes[node.operands.back()].dtype;
    return apply(code_, ir::expand(node.code, from, node.dtype), std::move(operands));
  }

  Value evaluate(NodeId id, Point point) {
    const Node& node = kernel_.nodes[id];
    for (std::size_t axis = 0; axis < point.size(); ++axis)
      if ((node.varies >> axis & 1) == 0) point[axis] = 0;
    if (const auto found = values_.find({id, point}); found != values_.end()) return found->second;
    const Value value = compute(node, point);
    return values_[{id, point}] = value;
  }

  FunctionCode& code_;
  const fuse::Kernel& kernel_;
  std::map<ir::ValueId, Place> inputs_;
  std::map<std::pair<NodeId, Point>, Value> values_;
};

}  // namespace

bool is_worth_unrolling(const fuse::Kernel& kernel, const ir::Sizes& sizes) {
  std::int64_t points = 1, cost = 0;
  for (const ir::SizeId axis : kernel.axes) {
    const std::int64_t extent = sizes.known(axis).value_or(kMostPoints + 1);
    if (extent > kMostPoints || (points *= extent) > kMostPoints) return false;
  }
  for (const Node& node : kernel.nodes) cost += node.kind == Node::Kind::Load ? 1 : ir::primitive(node.code).cost;
  return points <= bufferize::kRegisterElements || points * cost <= kMostCost;
}

void write_unrolled(FunctionCode& code, const fuse::Kernel& kernel, std::vector<Place>& results) {
  Unroller(code, kernel).run(results);
}

}  // namespace msc::cpu
