// A fused kernel as a job. A team splits into groups, each of which takes a row at a time: the lanes of a group
// share the reduced axes. With no reduced axes, a thread takes a point at a time, or a pack of them.
#include <algorithm>

#include "backend/cuda/device/abi.h"
#include "backend/cuda/emit/arrangement.h"
#include "backend/cuda/emit/job.h"
#include "backend/cuda/emit/scalar_code.h"
#include "middle/ir/edit.h"

namespace msc::cuda {
namespace {

using fuse::Node;
using fuse::NodeId;
using fuse::Output;

class KernelWriter {
 public:
  KernelWriter(Job& job, Values& values, const ir::Op& op, const fuse::Kernel& kernel)
      : job_(job),
        body_(job.body),
        values_(values),
        op_(op),
        arrangement_(arrange(kernel, values.sizes)),
        kernel_(arrangement_.kernel),
        axes_(values.shape(kernel_.axes)),
        first_stages_(kernel_.nodes.size(), -1),
        is_kept_(kernel_.nodes.size()) {}

  void write() {
    job_.points = product(axes_);
    begin_results();
    if (kernel_.parallel < axes_.size() || kernel_.stage_count() > 1)
      write_rows();
    else if (suits_packs())
      write_packs();
    else
      write_points();
    end_results();
  }

 private:
  // Names and places.

  std::string count(std::size_t first, std::size_t end) {
    return job_.size(product(std::span(axes_).subspan(first, end - first)));
  }
  std::string rows() { return count(0, kernel_.parallel); }
  std::string length() { return count(kernel_.parallel, axes_.size()); }

  static std::string name(NodeId id) { return format("x{}", id); }
  std::size_t number(const Output& out) const { return &out - kernel_.outputs.data(); }
  Sink sink(const Output& out) const { return arrangement_.sinks[number(out)]; }
  std::string_view type(const Output& out) const { return element_type(kernel_.results[out.result].dtype); }
  std::string combiner(const Output& out) const { return fold_object(*out.combine, kernel_.results[out.result].dtype); }
  std::string identity(const Output& out) const {
    return fold_identity(*out.combine, kernel_.results[out.result].dtype);
  }
  std::string target(const Output& out) {
    return job_.output(op_.results[out.result], kernel_.results[out.result].base.has_value());
  }

  void write_indices(std::string_view flat, std::size_t first, std::size_t end) {
    job_.write_indices(flat, std::span(axes_).first(end), first);
  }
  std::string position(const fuse::IndexMap& map) { return job_.position(map, axes_.size()); }

  // Scalar code.

  bool is_literal(const Node& node) const {
    return ir::is_literal(values_.function, node.access.tensor) && values_.type(node.access.tensor)->count() == 1;
  }

  std::string value_of(const Node& node) {
    if (node.kind == Node::Kind::Index) return position(node.access.map);
    if (node.kind == Node::Kind::Load) {
      if (is_literal(node)) return values_.name(node.access.tensor);
      return format("{}[{}]", job_.input(node.access.tensor), position(node.access.map));
    }
    Strings operands;
    for (const NodeId operand : node.operands) operands.push_back(name(operand));
    return expression(ir::expand(node.code, kernel_.nodes[node.operands.back()].dtype, node.dtype), operands);
  }

  void define(NodeId id, const std::string& value) {
    body_.line(format("const {} {} = {};", element_type(kernel_.nodes[id].dtype), name(id), value));
  }

  void write_output(const Output& out, std::string_view guard = "") {
    const std::string place = sink(out) == Sink::Total        ? format("total{}", number(out))
                              : sink(out) == Sink::AcrossRows ? format("across{}[j]", number(out))
                                                              : format("{}[{}]", target(out), position(out.map));
    if (sink(out) == Sink::Store)
      body_.line(format("{}{} = {};", guard, place, name(out.node)));
    else if (sink(out) == Sink::Atomic)
      body_.line(format("{}team.combine(&{}, {}, {});", guard, place, name(out.node), combiner(out)));
    else
      body_.line(format("{0}{1} = folded({1}, {2}, {3});", guard, place, name(out.node), combiner(out)));
  }

  // Results that are folded.

  void begin_results() {
    bool has_filled = false;
    for (const Output& out : kernel_.outputs) {
      const fuse::Result& result = kernel_.results[out.result];
      if (sink(out) == Sink::Total) {
        body_.line(format("{} total{} = {};", type(out), number(out), identity(out)));
      } else if (sink(out) == Sink::AcrossRows) {
        body_.line(format("{} across{}[{}];", type(out), number(out), arrangement_.steps));
        body_.line(
            format("for (int j = 0; j < {}; ++j) across{}[j] = {};", arrangement_.steps, number(out), identity(out)));
      } else if (out.combine && !result.base) {
        const std::string elements = product(values_.shape(result.shape));
        body_.line(format("fill(team, {}, {}, {});", target(out), job_.size(elements), identity(out)));
        job_.count_at_least(elements);
        has_filled = true;
      }
    }
    if (has_filled) body_.line("team.sync();");
  }

  void end_results() {
    std::vector<const Output*> across;
    for (const Output& out : kernel_.outputs) {
      if (sink(out) == Sink::AcrossRows) across.push_back(&out);
      if (sink(out) != Sink::Total) continue;
      body_.line(format("total{0} = team.all().fold(total{0}, {1}, {2});", number(out), combiner(out), identity(out)));
      body_.line(format("if (team.member == 0) *{} = total{};", target(out), number(out)));
    }
    if (!across.empty()) end_folds_across_rows(across);
  }

  // Each group that had a row leaves its own fold in scratch memory.
  void end_folds_across_rows(const std::vector<const Output*>& across) {
    const std::string most_groups =
        format("op::min({}, gridDim.x * {})", product(std::span(axes_).first(kernel_.parallel)),
               device::kBlockThreads / arrangement_.lanes);
    const std::string scratch = job_.scratch(format("{} * {} * {}", most_groups, length(), across.size()));
    const auto partials = [&](const Output* const& out) {
      return format("reinterpret_cast<{}*>({} + {} * used * {})", type(*out), scratch, &out - across.data(), length());
    };
    body_.line(format("const i64 used = op::min(group.count, {});", rows()));
    body_.line("if (group.index < used) {");
    begin_steps();
    for (const Output* const& out : across)
      body_.line(format("{}[k * used + group.index] = across{}[j];", partials(out), number(*out)));
    body_.line("}");
    body_.line("}");
    body_.line("team.sync();");
    for (const Output* const& out : across)
      body_.line(format("fold_partials(team, {}, {}, {}, used, {}, {});", target(*out), partials(out), length(),
                        combiner(*out), identity(*out)));
  }

  // Kernels with no rows.

  void write_points() {
    body_.line(format("for (i64 point = team.member; point < {}; point += team.members) {{", rows()));
    write_indices("point", 0, axes_.size());
    for (NodeId id = 0; id < kernel_.nodes.size(); ++id) define(id, value_of(kernel_.nodes[id]));
    for (const Output& out : kernel_.outputs) write_output(out);
    body_.line("}");
  }

  bool is_packed(const Node& node) const {
    return node.kind == Node::Kind::Load && values_.is_packed(node.access.tensor, node.access.map);
  }
  bool is_packed(const Output& out) const {
    return sink(out) == Sink::Store && values_.is_packed(op_.results[out.result], out.map);
  }

  bool suits_packs() const {
    const auto packed = [&](const auto& part) { return is_packed(part); };
    return as_number(job_.points).value_or(INT64_MAX) >= device::kPack * device::kBlockThreads && !axes_.empty() &&
           values_.is_whole_packs(kernel_.axes.back()) &&
           (std::ranges::any_of(kernel_.nodes, packed) || std::ranges::any_of(kernel_.outputs, packed));
  }

  void write_packs() {
    body_.line(format("for (i64 point = team.member * kPack; point < {}; point += team.members * kPack) {{", rows()));
    write_indices("point", 0, axes_.size());
    for (NodeId id = 0; id < kernel_.nodes.size(); ++id)
      if (const Node& node = kernel_.nodes[id]; is_packed(node))
        body_.line(format("const auto pack{} = *packs(&{});", id, value_of(node)));
    for (const Output& out : kernel_.outputs)
      if (is_packed(out))
        body_.line(format("Pack<{0}> made{1}, *const place{1} = packs({2} + {3});", type(out), number(out), target(out),
                          position(out.map)));
    body_.line("#pragma unroll");
    body_.line(format("for (int j = 0; j < kPack; ++j, ++a{}) {{", axes_.size() - 1));
    for (NodeId id = 0; id < kernel_.nodes.size(); ++id)
      define(id, is_packed(kernel_.nodes[id]) ? format("pack{}.elements[j]", id) : value_of(kernel_.nodes[id]));
    for (const Output& out : kernel_.outputs)
      is_packed(out) ? body_.line(format("made{}.elements[j] = {};", number(out), name(out.node))) : write_output(out);
    body_.line("}");
    for (const Output& out : kernel_.outputs)
      if (is_packed(out)) body_.line(format("*place{0} = made{0};", number(out)));
    body_.line("}");
  }

  // Kernels with rows.

  bool is_per_row(const Node& node) const { return (node.varies & ~kernel_.parallel_axes()) == 0; }
  bool is_per_row(const Output& out) const { return out.axes == kernel_.parallel_axes(); }
  static bool is_folded_in(const Node& node, int stage) {
    return node.kind == Node::Kind::Reduce && node.stage == stage + 1;
  }

  void write_rows() {
    std::vector<std::vector<bool>> needs;
    for (int stage = 0; stage < kernel_.stage_count(); ++stage) needs.push_back(find_needs(stage));
    if (arrangement_.lanes != 0)
      body_.line(format("const auto group = team.groups({});", arrangement_.lanes));
    else
      body_.line(format("const auto group = team.{}({}, {});",
                        arrangement_.rows_are_adjacent ? "split_across" : "split", rows(), length()));
    body_.line(format("for (i64 row = group.index; row < {}; row += group.count) {{", rows()));
    write_indices("row", 0, kernel_.parallel);
    for (NodeId id = 0; id < is_kept_.size(); ++id)
      if (is_kept_[id])
        body_.line(format("{} kept{}[{}];", element_type(kernel_.nodes[id].dtype), id, arrangement_.steps));
    for (int stage = 0; stage < kernel_.stage_count(); ++stage) write_stage(stage, needs[stage]);
    body_.line("}");
  }

  // The nodes that vary along the row and that a stage needs. Where a lane has few points it keeps those of earlier
  // stages; otherwise it computes them again.
  std::vector<bool> find_needs(int stage) {
    std::vector<bool> needed(kernel_.nodes.size());
    for (const Node& node : kernel_.nodes)
      if (is_folded_in(node, stage)) needed[node.operands[0]] = true;
    for (const Output& out : kernel_.outputs)
      if (kernel_.nodes[out.node].stage == stage && !is_per_row(out)) needed[out.node] = true;
    for (std::size_t id = needed.size(); id-- > 0;) {
      const Node& node = kernel_.nodes[id];
      if (is_per_row(node)) needed[id] = false;
      if (!needed[id]) continue;
      if (first_stages_[id] < 0) {
        first_stages_[id] = stage;
      } else if (arrangement_.lanes != 0 && (node.varies & kernel_.parallel_axes()) != 0) {
        is_kept_[id] = true;
        continue;
      }
      for (const NodeId operand : node.operands) needed[operand] = true;
    }
    return needed;
  }

  void begin_steps() {
    if (arrangement_.lanes == 0)
      return body_.line(format("for (i64 k = group.lane; k < {}; k += group.lanes) {{", length()));
    body_.line("#pragma unroll");
    body_.line(format("for (int j = 0; j < {}; ++j) {{", arrangement_.steps));
    body_.line(format("const int k = group.lane + j * {};", arrangement_.lanes));
    if (arrangement_.lanes * arrangement_.steps != as_number(length()))
      body_.line(format("if (k >= {}) continue;", length()));
  }

  void write_stage(int stage, const std::vector<bool>& needed) {
    std::vector<NodeId> folds;
    for (NodeId id = 0; id < kernel_.nodes.size(); ++id) {
      const Node& node = kernel_.nodes[id];
      if (node.kind != Node::Kind::Reduce && node.stage == stage && is_per_row(node)) define(id, value_of(node));
      if (!is_folded_in(node, stage)) continue;
      folds.push_back(id);
      body_.line(format("{} {} = {};", element_type(node.dtype), name(id), fold_identity(node.code, node.dtype)));
    }
    std::vector<const Output*> per_point;
    for (const Output& out : kernel_.outputs) {
      if (kernel_.nodes[out.node].stage != stage) continue;
      is_per_row(out) ? write_output(out, "if (group.lane == 0) ") : per_point.push_back(&out);
    }
    if (folds.empty() && per_point.empty()) return;

    begin_steps();
    write_indices("k", kernel_.parallel, axes_.size());
    for (NodeId id = 0; id < needed.size(); ++id) {
      if (!needed[id]) continue;
      const bool is_first = first_stages_[id] == stage;
      define(id, is_kept_[id] && !is_first ? format("kept{}[j]", id) : value_of(kernel_.nodes[id]));
      if (is_kept_[id] && is_first) body_.line(format("kept{}[j] = {};", id, name(id)));
    }
    for (const NodeId id : folds) {
      const Node& node = kernel_.nodes[id];
      const Strings operands{name(id), name(node.operands[0])};
      body_.line(format("{} = {};", name(id), expression(ir::expand(node.code, node.dtype, node.dtype), operands)));
    }
    for (const Output* out : per_point) write_output(*out);
    body_.line("}");
    for (const NodeId id : folds) {
      const Node& node = kernel_.nodes[id];
      body_.line(format("{0} = group.fold({0}, {1}, {2});", name(id), fold_object(node.code, node.dtype),
                        fold_identity(node.code, node.dtype)));
    }
  }

  Job& job_;
  Text& body_;
  Values& values_;
  const ir::Op& op_;
  const Arrangement arrangement_;
  const fuse::Kernel& kernel_;
  Strings axes_;
  std::vector<int> first_stages_;  // By node: the stage that first computes it along the row.
  std::vector<bool> is_kept_;
};

}  // namespace

void describe_kernel(Job& job, Values& values, const ir::Op& op, const fuse::Kernel& kernel) {
  KernelWriter(job, values, op, kernel).write();
}

}  // namespace msc::cuda
