// Derives the kernel form from a Kernel's region. It fixes the loop's axes, then asks each result for its element at
// the loop's position; a view passes the question on with another position, until it becomes a load.
#include "middle/fuse/kernel.h"

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include "middle/fuse/roles.h"
#include "middle/ir/walk.h"
#include "support/bug.h"
#include "support/extend.h"

namespace msc::fuse {
namespace {

using ir::Opcode;
using ir::ValueId;

// The index along each axis of a tensor, in terms of the kernel's axes.
using Position = std::vector<IndexMap>;

std::optional<Opcode> combiner_of(Opcode reduction) { return ir::primitive(reduction).combiner; }

AxisSet axes_of(const IndexMap& map) {
  AxisSet axes = 0;
  for (std::size_t axis = 0; axis < map.strides.size(); ++axis)
    if (map.strides[axis] != kZero) axes |= AxisSet{1} << axis;
  return axes;
}

// The set once `inner` has merged with the axis before it.
AxisSet merged(AxisSet axes, std::size_t inner) {
  return (axes & ((AxisSet{1} << inner) - 1)) | (axes >> inner << (inner - 1));
}

class Deriver {
 public:
  Deriver(const ir::Function& function, const ir::Op& op, Sizes& sizes)
      : function_(function), region_(op.regions[0]), sizes_(sizes) {
    for (const ir::OpId id : region_.ops) inside_.insert(function[id].results[0]);
  }

  Kernel run() && {
    for (const ir::OpId id : region_.ops) extend(kernel_.shape_checks, ir::shape_checks(function_[id], sizes_));
    for (const ValueId value : region_.yields)
      kernel_.results.push_back({function_.type_of(value)->dtype, sizes_.shape(value)});
    const auto matmul = std::ranges::find(region_.ops, Opcode::MatMul, [&](ir::OpId id) { return function_[id].code; });
    if (matmul != region_.ops.end()) {
      derive_product(function_[*matmul]);
      return std::move(kernel_);
    }
    choose_axes();
    for (std::size_t result = 0; result < region_.yields.size(); ++result) write(result);
    merge_axes();
    note_variation();
    return std::move(kernel_);
  }

 private:
  const ir::Op* inner_producer(ValueId value) const {
    return inside_.contains(value) ? ir::producer(function_, value) : nullptr;
  }

  // Index arithmetic.

  IndexMap constant_index(SizeId offset = kZero) const { return {offset, SizeIds(kernel_.axes.size(), kZero)}; }

  IndexMap scaled_sum(IndexMap sum, const IndexMap& term, SizeId scale) {
    sum.offset = sizes_.add(sum.offset, sizes_.mul(term.offset, scale));
    for (std::size_t axis = 0; axis < sum.strides.size(); ++axis)
      sum.strides[axis] = sizes_.add(sum.strides[axis], sizes_.mul(term.strides[axis], scale));
    return sum;
  }

  IndexMap flatten(std::span<const IndexMap> position, std::span<const SizeId> shape) {
    const SizeIds strides = sizes_.dense_strides(shape);
    IndexMap flat = constant_index();
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
      flat = scaled_sum(std::move(flat), position[axis], strides[axis]);
    return flat;
  }

  // The position in `coarse` of the same element, where `fine` splits its axes.
  Position coarsen(const Position& position, std::span<const SizeId> fine, const SizeIds& coarse) {
    Position result;
    std::size_t begin = 0;
    for (const SizeId extent : coarse) {
      std::size_t end = begin;
      while (sizes_.product(fine.subspan(begin, end - begin)) != extent)
        if (++end > fine.size()) bug("a kernel's axes do not split the shape of one of its values");
      result.push_back(flatten(std::span(position).subspan(begin, end - begin), fine.subspan(begin, end - begin)));
      begin = end;
    }
    return result;
  }

  // The loop's own position in a tensor that has an element for each point, or for each row.
  Position own_position(const SizeIds& shape) {
    Position position;
    for (std::size_t axis = 0; axis < kernel_.axes.size(); ++axis) {
      position.push_back(constant_index());
      position.back().strides[axis] = kOne;
    }
    return coarsen(position, kernel_.axes, shape);
  }

  Position window(const Position& position, const ir::Op& op, std::size_t first_start) {
    Position result;
    for (std::size_t axis = 0; axis < position.size(); ++axis)
      result.push_back(scaled_sum(constant_index(sizes_.scalar(op.operands[first_start + axis])), position[axis],
                                  sizes_.constant(op.attributes.steps()[axis])));
    return result;
  }

  // From the position among the windows of an Unfold or a Fold, the position along the axis that they cover.
  Position under_windows(Position position, const ir::Attributes& windows) {
    const auto axis = position.begin() + windows.axis();
    const SizeId step = sizes_.constant(windows.window_step()), dilation = sizes_.constant(windows.dilation());
    *axis = scaled_sum(scaled_sum(constant_index(), axis[0], dilation), axis[1], step);
    position.erase(axis + 1);
    return position;
  }

  // Moves a request for an element through the views that make the value, as far as they go.
  void follow_views(ValueId& value, Position& position) {
    while (const ir::Op* op = inner_producer(value)) {
      const ValueId source = op->operands[0];
      const SizeIds& from = sizes_.shape(source);
      const SizeIds& to = sizes_.shape(value);
      Position next(from.size());
      switch (op->code) {
        case Opcode::Broadcast:
          for (std::size_t axis = 0; axis < from.size(); ++axis)
            next[axis] =
                scaled_sum(constant_index(), position[axis], from[axis] == to[axis] ? kOne : sizes_.moves(from[axis]));
          break;
        case Opcode::Transpose:
          for (std::size_t axis = 0; axis < from.size(); ++axis)
            next[op->attributes.permutation()[axis]] = position[axis];
          break;
        case Opcode::Slice: next = window(position, *op, 1); break;
        case Opcode::Unfold: next = under_windows(position, op->attributes); break;
        case Opcode::Reshape:
          if (!inside_.contains(unreshaped(value))) return;
          if (!sizes_.only_splits(from, to)) {
            // Fusion merges axes of a computed value only where the loop reads it in order.
            value = unreshaped(value);
            position = own_position(sizes_.shape(value));
            continue;
          }
          next = coarsen(position, to, from);
          break;
        default: return;
      }
      value = source;
      position = std::move(next);
    }
  }

  ValueId unreshaped(ValueId value) const {
    for (const ir::Op* op = nullptr; (op = inner_producer(value)) && op->code == Opcode::Reshape;)
      value = op->operands[0];
    return value;
  }

  Access access(ValueId value, Position position) {
    follow_views(value, position);
    if (inside_.contains(unreshaped(value))) bug("a product's operand is not in memory");
    return {unreshaped(value), flatten(position, sizes_.shape(value))};
  }

  // Scalar code.

  NodeId add_node(Node node) {
    for (const NodeId operand : node.operands) node.stage = std::max(node.stage, kernel_.nodes[operand].stage);
    if (node.kind == Node::Kind::Reduce) ++node.stage;
    kernel_.nodes.push_back(std::move(node));
    return static_cast<NodeId>(kernel_.nodes.size() - 1);
  }

  NodeId element(ValueId value, Position position) {
    follow_views(value, position);
    const ValueId source = unreshaped(value);
    const Access key{source, flatten(position, sizes_.shape(value))};
    if (const auto found = nodes_.find(key); found != nodes_.end()) return found->second;

    Node node{.kind = Node::Kind::Load, .dtype = function_.type_of(value)->dtype};
    const ir::Op* op = inner_producer(source);
    if (!op) {
      node.access = key;
    } else if (op->code == Opcode::Iota) {
      node.kind = Node::Kind::Index;
      node.access.map = position[0];
    } else if (const std::optional<Opcode> combiner = combiner_of(op->code)) {
      node.kind = Node::Kind::Reduce;
      node.code = *combiner;
      node.operands = {own_element(op->operands[0])};
    } else {
      node.kind = Node::Kind::Apply;
      node.code = op->code;
      for (const ValueId operand : op->operands) node.operands.push_back(element(operand, position));
    }
    return nodes_[key] = add_node(std::move(node));
  }

  NodeId own_element(ValueId value) { return element(value, own_position(sizes_.shape(value))); }

  // The loop.

  // The first of the kernel's axes that a reduction folds, if it folds exactly the trailing ones.
  std::optional<std::size_t> split_for(const ir::Op& reduction) {
    const std::optional<SizeId> length = row_length(reduction, sizes_);
    const SizeIds kept = without_units(sizes_.shape(reduction.results[0]));
    for (std::size_t split = 0; length && split < kernel_.axes.size(); ++split)
      if (sizes_.refine(kept, {kernel_.axes.begin(), kernel_.axes.begin() + static_cast<std::ptrdiff_t>(split)}))
        return split;
    return std::nullopt;
  }

  // Finds axes that split the shape of everything that the kernel loops over, and how many of them are parallel.
  void choose_axes() {
    std::vector<const ir::Op*> reductions;
    const ir::Op* read_reduction = nullptr;
    ir::Values looped;
    for (const ir::OpId id : region_.ops) {
      const ir::Op& op = function_[id];
      if (combiner_of(op.code)) {
        reductions.push_back(&op);
        looped.insert(looped.begin(), op.operands[0]);
      }
      for (const ValueId operand : op.operands)
        if (const ir::Op* source = inner_producer(operand); source && combiner_of(source->code))
          read_reduction = source;
    }
    for (const ValueId value : region_.yields) looped.push_back(iterated_value(*inner_producer(value)));
    for (const ir::OpId id : region_.ops) {
      const ir::Op& op = function_[id];
      if (op.code == Opcode::Reshape && inside_.contains(unreshaped(op.results[0])) &&
          !sizes_.only_splits(sizes_.shape(op.operands[0]), sizes_.shape(op.results[0])))
        looped.push_back(unreshaped(op.results[0]));
    }

    SizeIds& axes = kernel_.axes;
    axes = without_units(sizes_.shape(looped[0]));
    for (const ValueId value : looped) axes = sizes_.refine(axes, sizes_.shape(value)).value_or(axes);
    kernel_.parallel = axes.size();
    if (read_reduction) {
      const auto split = static_cast<std::ptrdiff_t>(split_for(*read_reduction).value());
      SizeIds rows(axes.begin(), axes.begin() + split);
      for (const ValueId value : looped) rows = sizes_.refine(rows, sizes_.shape(value)).value_or(rows);
      axes.erase(axes.begin(), axes.begin() + split);
      axes.insert(axes.begin(), rows.begin(), rows.end());
      kernel_.parallel = rows.size();
      return;
    }
    for (const ir::Op* reduction : reductions)
      if (const std::size_t split = split_for(*reduction).value_or(0); split > 0) kernel_.parallel = split;
  }

  // Adds the outputs that fill one result.
  void write(std::size_t result) {
    const ValueId value = region_.yields[result];
    const ir::Op& op = *inner_producer(value);
    const SizeIds& shape = sizes_.shape(value);
    const SizeIds& looped = sizes_.shape(iterated_value(op));
    const auto output = [&](ValueId source, const Position& position, std::optional<Opcode> combine = {}) {
      const bool everywhere = sizes_.refine(sizes_.shape(source), kernel_.axes).has_value();
      kernel_.outputs.push_back({result, own_element(source), flatten(position, shape),
                                 everywhere ? kernel_.all_axes() : kernel_.parallel_axes(), combine});
    };

    Position position = own_position(looped);
    if (op.code == Opcode::Update || op.code == Opcode::AddAt) {
      kernel_.results[result].base = op.operands[0];
      output(op.operands[1], window(position, op, 2),
             op.code == Opcode::AddAt ? std::optional(Opcode::Add) : std::nullopt);
    } else if (op.code == Opcode::Concat) {
      const std::int64_t axis = op.attributes.axis();
      for (const ValueId piece : op.operands) {
        output(piece, position);
        position[axis].offset = sizes_.add(position[axis].offset, looped[axis]);
      }
    } else if (op.code == Opcode::Fold) {
      output(op.operands[0], under_windows(position, op.attributes), Opcode::Add);
      const std::int64_t axis = op.attributes.axis();
      kernel_.outputs.back().shared = axes_of(position[axis]) | axes_of(position[axis + 1]);
    } else if (combiner_of(op.code) && split_for(op) != kernel_.parallel) {
      AxisSet shared = 0;
      for (const std::int64_t axis : op.attributes.axes())
        shared |= axes_of(std::exchange(position[axis], constant_index()));
      output(op.operands[0], position, combiner_of(op.code));
      kernel_.outputs.back().shared = shared;
    } else {
      output(value, own_position(shape));
    }
  }

  // Joins adjacent axes that every index map walks as one, so that inner loops are long.
  void merge_axes() {
    std::vector<SizeIds*> maps;
    for (Node& node : kernel_.nodes)
      if (node.kind == Node::Kind::Load || node.kind == Node::Kind::Index) maps.push_back(&node.access.map.strides);
    for (Output& output : kernel_.outputs) maps.push_back(&output.map.strides);

    SizeIds& axes = kernel_.axes;
    for (std::size_t inner = axes.size(); inner-- > 1;) {
      const auto continues = [&](const SizeIds* strides) {
        return (*strides)[inner - 1] == sizes_.mul((*strides)[inner], axes[inner]);
      };
      if (inner == kernel_.parallel || !std::ranges::all_of(maps, continues)) continue;
      axes[inner] = sizes_.mul(axes[inner], axes[inner - 1]);
      const auto outer = static_cast<std::ptrdiff_t>(inner - 1);
      axes.erase(axes.begin() + outer);
      for (SizeIds* strides : maps) strides->erase(strides->begin() + outer);
      if (inner < kernel_.parallel) --kernel_.parallel;
      for (Output& output : kernel_.outputs) {
        output.axes = merged(output.axes, inner);
        output.shared = merged(output.shared, inner);
      }
    }
  }

  void note_variation() {
    for (Node& node : kernel_.nodes) {
      node.varies = axes_of(node.access.map);
      for (const NodeId operand : node.operands) node.varies |= kernel_.nodes[operand].varies;
      if (node.kind == Node::Kind::Reduce) node.varies = kernel_.parallel_axes();
    }
  }

  // The region is views, a MatMul, perhaps a Transpose of it, and perhaps an Add.
  void derive_product(const ir::Op& matmul) {
    SizeIds& axes = kernel_.axes;
    axes = sizes_.shape(matmul.results[0]);
    kernel_.parallel = axes.size();
    axes.push_back(sizes_.shape(matmul.operands[0]).back());
    Position c(kernel_.parallel, constant_index());
    for (std::size_t axis = 0; axis < c.size(); ++axis) c[axis].strides[axis] = kOne;
    Position a = c, b = c;
    a.back() = constant_index();
    a.back().strides.back() = kOne;
    b[b.size() - 2] = a.back();

    Product& product = kernel_.product.emplace(Product{access(matmul.operands[0], a), access(matmul.operands[1], b)});
    ValueId value = matmul.results[0];
    for (const ir::OpId id : region_.ops) {
      const ir::Op& op = function_[id];
      if (std::ranges::count(op.operands, value) == 0) continue;
      if (op.code == Opcode::Add) {
        product.addend = access(op.operands[op.operands[0] == value ? 1 : 0], c);
      } else {
        const Position before = c;
        for (std::size_t axis = 0; axis < c.size(); ++axis) c[axis] = before[op.attributes.permutation()[axis]];
      }
      value = op.results[0];
    }
    product.c = flatten(c, sizes_.shape(value));
  }

  const ir::Function& function_;
  const ir::Region& region_;
  Sizes& sizes_;
  std::unordered_set<ValueId> inside_;
  std::map<Access, NodeId> nodes_;
  Kernel kernel_;
};

}  // namespace

int Kernel::stage_count() const {
  int last = 0;
  for (const Node& node : nodes) last = std::max(last, node.stage);
  return last + 1;
}

std::vector<ValueId> Kernel::inputs() const {
  std::vector<ValueId> tensors;
  const auto note = [&](const Access& access) {
    if (std::ranges::count(tensors, access.tensor) == 0) tensors.push_back(access.tensor);
  };
  for (const Node& node : nodes)
    if (node.kind == Node::Kind::Load) note(node.access);
  if (product) {
    note(product->a);
    note(product->b);
    if (product->addend) note(*product->addend);
  }
  return tensors;
}

Kernel derive_kernel(const ir::Function& function, const ir::Op& op, Sizes& sizes) {
  return Deriver(function, op, sizes).run();
}

}  // namespace msc::fuse
