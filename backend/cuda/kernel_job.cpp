// A fused kernel as a job. A team splits into groups, each of which takes a row at a time: the lanes of a group
// share the reduced axes. With no reduced axes, a row is one point and a group is one thread.
#include <algorithm>

#include "backend/cuda/job.h"
#include "backend/cuda/scalar_code.h"

namespace msc::cuda {
namespace {

using fuse::Node;
using fuse::NodeId;

// What a thread does with one more point of a product is about an eighth of what it does with one of a map.
constexpr int kProductStepsPerPoint = 8;

class KernelWriter {
 public:
  KernelWriter(Job& job, Values& values, const ir::Op& op, const fuse::Kernel& kernel)
      : job_(job), body_(job.body), values_(values), op_(op), kernel_(kernel), axes_(values.sizes(kernel.axes)) {}

  void write() {
    job_.points = product(axes_);
    if (kernel_.product) return write_product(*kernel_.product);
    fill_with_identities();
    const std::string rows = count(0, kernel_.parallel);
    if (kernel_.parallel == axes_.size() && kernel_.stage_count() == 1) {
      body_.line(format("for (i64 row = team.member; row < {}; row += team.members) {{", rows));
    } else {
      is_split_ = true;
      body_.line(format("const auto group = team.split({}, {});", rows, count(kernel_.parallel, axes_.size())));
      body_.line(format("for (i64 row = group.index; row < {}; row += group.count) {{", rows));
    }
    write_indices("row", 0, kernel_.parallel);
    for (int stage = 0; stage < kernel_.stage_count(); ++stage) write_stage(stage);
    body_.line("}");
  }

 private:
  std::string count(std::size_t first, std::size_t end) {
    return job_.size(product(std::span(axes_).subspan(first, end - first)));
  }

  std::string output(std::size_t result) {
    return job_.output(op_.results[result], kernel_.results[result].base.has_value());
  }

  void fill_with_identities() {
    std::vector<std::size_t> filled;
    for (const fuse::Output& out : kernel_.outputs) {
      const fuse::Result& result = kernel_.results[out.result];
      if (!out.combine || result.base || std::ranges::count(filled, out.result) != 0) continue;
      filled.push_back(out.result);
      const std::string elements = product(values_.sizes(result.shape));
      body_.line(format("fill(team, {}, {}, {});", output(out.result), job_.size(elements),
                        fold_identity(*out.combine, result.dtype)));
      const auto known = as_number(elements), points = as_number(job_.points);
      job_.points = known && points ? format("{}", std::max(*known, *points))
                                    : format("op::max<i64>({}, {})", job_.points, elements);
    }
    if (!filled.empty()) body_.line("team.sync();");
  }

  // Division is much quicker in 32 bits.
  void write_indices(std::string_view flat, std::size_t first, std::size_t end) {
    const std::optional<std::int64_t> total = as_number(product(std::span(axes_).subspan(first, end - first)));
    const char* type = total && *total <= INT32_MAX ? "u32" : "u64";
    for (std::size_t axis = first; axis < end; ++axis) {
      std::string index = total == 0 ? "0" : format("{}({})", type, flat);
      if (total != 0 && axis + 1 < end) index += format(" / {}", count(axis + 1, end));
      if (total != 0 && axis > first) index += format(" % {}", job_.size(axes_[axis]));
      body_.line(format("const i64 a{} = {};", axis, index));
    }
  }

  // Over the axes before `end`.
  std::string position(const fuse::IndexMap& map, std::size_t end) {
    Strings terms;
    if (map.offset != fuse::kZero) terms.push_back(job_.size(values_.size(map.offset)));
    for (std::size_t axis = 0; axis < end; ++axis) {
      if (map.strides[axis] == fuse::kZero) continue;
      terms.push_back(format("a{}{}", axis, map.strides[axis] == fuse::kOne ? "" : " * " + stride(map, axis)));
    }
    return terms.empty() ? "0" : join(terms, " + ");
  }

  std::string stride(const fuse::IndexMap& map, std::size_t axis) { return job_.size(values_.size(map.strides[axis])); }

  static std::string name(NodeId id) { return format("x{}", id); }

  std::string value_of(const Node& node) {
    if (node.kind == Node::Kind::Index) return position(node.access.map, axes_.size());
    if (node.kind == Node::Kind::Load) {
      const ir::ValueId tensor = node.access.tensor;
      if (values_.is_literal(tensor) && values_.type(tensor)->count() == 1) return values_.name(tensor);
      return format("{}[{}]", job_.input(tensor), position(node.access.map, axes_.size()));
    }
    Strings operands;
    for (const NodeId operand : node.operands) operands.push_back(name(operand));
    return expression(node.code, kernel_.nodes[node.operands.back()].dtype, node.dtype, operands);
  }

  void write_node(NodeId id) {
    const Node& node = kernel_.nodes[id];
    body_.line(format("const {} {} = {};", element_type(node.dtype), name(id), value_of(node)));
  }

  bool is_per_row(const Node& node) const { return (node.varies & ~kernel_.parallel_axes()) == 0; }

  void write_output(const fuse::Output& out, std::string_view guard) {
    const std::string place = format("{}[{}]", output(out.result), position(out.map, axes_.size()));
    if (!out.combine)
      body_.line(format("{}{} = {};", guard, place, name(out.node)));
    else if (out.shared == 0)
      body_.line(format("{0}{1} = folded({1}, {2}, {3});", guard, place, name(out.node), fold_object(*out.combine)));
    else
      body_.line(format("{}team.combine(&{}, {}, {});", guard, place, name(out.node), fold_object(*out.combine)));
  }

  void write_stage(int stage) {
    std::vector<NodeId> folds;
    for (NodeId id = 0; id < kernel_.nodes.size(); ++id) {
      const Node& node = kernel_.nodes[id];
      if (node.kind != Node::Kind::Reduce && node.stage == stage && is_per_row(node)) write_node(id);
      if (node.kind == Node::Kind::Reduce && node.stage == stage + 1) folds.push_back(id);
    }
    std::vector<const fuse::Output*> per_point;
    for (const fuse::Output& out : kernel_.outputs) {
      if (kernel_.nodes[out.node].stage != stage) continue;
      if (out.axes == kernel_.parallel_axes())
        write_output(out, is_split_ ? "if (group.lane == 0) " : "");
      else
        per_point.push_back(&out);
    }
    if (!folds.empty() || !per_point.empty()) write_lane_loop(folds, per_point);
  }

  // What varies along the row is computed again in each stage that needs it.
  void write_lane_loop(const std::vector<NodeId>& folds, const std::vector<const fuse::Output*>& outputs) {
    std::vector<bool> needed(kernel_.nodes.size());
    for (const NodeId id : folds) {
      const Node& node = kernel_.nodes[id];
      body_.line(format("{} {} = {};", element_type(node.dtype), name(id), fold_identity(node.code, node.dtype)));
      needed[node.operands[0]] = true;
    }
    for (const fuse::Output* out : outputs) needed[out->node] = true;
    for (std::size_t id = needed.size(); id-- > 0;) {
      if (is_per_row(kernel_.nodes[id])) needed[id] = false;
      for (const NodeId operand : kernel_.nodes[id].operands) needed[operand] = needed[operand] || needed[id];
    }

    body_.line(format("for (i64 k = group.lane; k < {}; k += group.lanes) {{", count(kernel_.parallel, axes_.size())));
    write_indices("k", kernel_.parallel, axes_.size());
    for (NodeId id = 0; id < needed.size(); ++id)
      if (needed[id]) write_node(id);
    for (const NodeId id : folds) {
      const Node& node = kernel_.nodes[id];
      body_.line(format("{0} = {1}({0}, {2});", name(id), fold_object(node.code), name(node.operands[0])));
    }
    for (const fuse::Output* out : outputs) write_output(*out, "");
    body_.line("}");
    for (const NodeId id : folds)
      body_.line(format("{0} = group.fold({0}, {1});", name(id), fold_object(kernel_.nodes[id].code)));
  }

  void write_product(const fuse::Product& parts) {
    const std::size_t m = axes_.size() - 3, n = m + 1, k = m + 2;
    const auto matrix = [&](const std::string& pointer, const fuse::IndexMap& map, std::size_t row,
                            std::size_t column) {
      return format("{{{} + {}, {}, {}}}", pointer, position(map, m), stride(map, row), stride(map, column));
    };
    const std::string_view type = element_type(kernel_.results[0].dtype);
    body_.line(format("multiply<{}>(team, {}, {}, {}, {}, [&](i64 batch) {{", type, count(0, m), count(m, n),
                      count(n, k), count(k, k + 1)));
    write_indices("batch", 0, m);
    const Strings matrices{matrix(job_.input(parts.a.tensor), parts.a.map, m, k),
                           matrix(job_.input(parts.b.tensor), parts.b.map, k, n),
                           parts.addend ? matrix(job_.input(parts.addend->tensor), parts.addend->map, m, n) : "{}",
                           matrix(output(0), parts.c, m, n)};
    body_.line(format("return Product<{}>{{{}}};", type, join(matrices)));
    body_.line("});");

    Strings factors = axes_;
    const std::optional<std::int64_t> depth = as_number(axes_[k]);
    factors[k] = depth ? format("{}", *depth / kProductStepsPerPoint + 1)
                       : format("({} / {} + 1)", axes_[k], kProductStepsPerPoint);
    job_.points = product(factors);
  }

  Job& job_;
  Text& body_;
  Values& values_;
  const ir::Op& op_;
  const fuse::Kernel& kernel_;
  Strings axes_;
  bool is_split_ = false;
};

}  // namespace

void describe_kernel(Job& job, Values& values, const ir::Op& op, const fuse::Kernel& kernel) {
  KernelWriter(job, values, op, kernel).write();
}

}  // namespace msc::cuda
