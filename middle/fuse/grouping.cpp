#include "middle/fuse/grouping.h"

#include <algorithm>
#include <queue>
#include <unordered_map>
#include <utility>

#include "middle/ir/walk.h"

namespace msc::fuse {
namespace {

using ir::Opcode;
using ir::ValueId;

constexpr int kMaxKernelOps = 200;
constexpr std::size_t kMaxKernelAxes = 12;
constexpr std::size_t kMaxSearched = 256;  // Groups, in looking for a cycle. It bounds the time that fusion takes.
constexpr std::int64_t kMaxLoneRow = 32 * 1024;  // A kernel of one row runs on one thread, so it must be short.

// Which of a producer's elements one point of its consumer's loop reads.
struct Reach {
  enum class Kind : std::uint8_t { Same, Row, Any };

  Kind kind;
  SizeId row_length = kOne;  // Of a Row: element i reads element i / row_length.
};

struct Edge {
  int producer;
  int consumer;
  Reach reach;
};

// One operation that is not inlined. Each group has a leader, whose fields from `level` on describe the whole group.
struct Unit {
  ir::OpId op;
  Role role;
  bool can_share;  // Whether other roots may be in its kernel.

  int leader;
  int level = 0;  // Above that of every group that it depends on.
  int size = 0;
  std::vector<int> members;
  std::vector<Edge> incoming;
  std::vector<Edge> outgoing;
  SizeIds axes;
  std::optional<SizeId> row_length;  // Set once a member reads the result of a reduction.
};

class Grouper {
 public:
  Grouper(const ir::Function& function, const std::vector<Placement>& placements, Sizes& sizes)
      : function_(function), placements_(placements), sizes_(sizes) {}

  void add(ir::OpId id) {
    const Placement& placement = placements_[static_cast<std::size_t>(id)];
    // A Reshape is inlined into kernels, but must also be scheduled, in case something else reads it.
    if (placement.dead || (placement.inlined && placement.role != Role::Reshape)) return;
    const ir::Op& op = function_[id];
    const bool fused = placement.role != Role::Opaque && placement.role != Role::Reshape;
    const int index = static_cast<int>(units_.size());
    const bool can_share = fused && placement.role != Role::Product && !placement.alone;
    units_.push_back({.op = id, .role = placement.role, .can_share = can_share, .leader = index, .members = {index}});
    streams_.clear();
    if (fused) {
      units_[index].axes = without_units(sizes_.shape(iterated_value(op)));
      read_operands(op, {Reach::Kind::Same});
    } else {
      for (const ValueId operand : op.operands) depend(operand, {Reach::Kind::Any});
    }
    for (const ValueId result : op.results) producers_[result] = index;
    if (!can_share) return;

    // It tries the groups that it reads from, then those that read the same tensors, which would be loaded once.
    for (const Edge& edge : std::vector(units_[index].incoming)) try_merge(edge.producer, index);
    for (const ValueId stream : streams_) {
      const auto [reader, first] = last_readers_.try_emplace(stream, index);
      if (!first) try_merge(std::exchange(reader->second, index), index);
    }
  }

  // Each group runs where its last member stood, or as soon after as its inputs allow.
  std::vector<Group> schedule() {
    std::vector<int> waiting(units_.size());
    std::priority_queue<int, std::vector<int>, std::greater<>> ready;
    for (Unit& unit : units_) {
      if (unit.members.empty()) continue;
      std::ranges::sort(unit.members);
      waiting[unit.leader] = static_cast<int>(unit.incoming.size());
      if (unit.incoming.empty()) ready.push(unit.members.back());
    }
    std::vector<Group> groups;
    while (!ready.empty()) {
      const Unit& group = group_of(ready.top());
      ready.pop();
      groups.emplace_back();
      for (const int member : group.members) groups.back().push_back(units_[member].op);
      for (const Edge& edge : group.outgoing)
        if (const Unit& next = group_of(edge.consumer); --waiting[next.leader] == 0) ready.push(next.members.back());
    }
    return groups;
  }

 private:
  Unit& group_of(int unit) { return units_[units_[unit].leader]; }

  // Records that the newest unit reads a value that another has computed.
  void depend(ValueId value, Reach reach) {
    if (reach.kind == Reach::Kind::Same && function_[value].kind != ir::ValueInfo::Kind::Undef)
      streams_.push_back(value);
    const auto producer = producers_.find(value);
    if (producer == producers_.end()) return;
    Unit& consumer = units_.back();
    const Edge edge{producer->second, consumer.leader, reach};
    consumer.incoming.push_back(edge);
    group_of(edge.producer).outgoing.push_back(edge);
    consumer.level = std::max(consumer.level, group_of(edge.producer).level + 1);
  }

  void read_operands(const ir::Op& op, Reach reach) {
    ++units_.back().size;
    reach = through(op, reach);
    for (std::size_t i = 0; i < op.operands.size(); ++i) {
      const ValueId operand = op.operands[i];
      const ir::Op* producer = ir::producer(function_, operand);
      if (!is_data_operand(op, i)) {
        depend(operand, {Reach::Kind::Any});
      } else if (producer && placements_[static_cast<std::size_t>(function_[operand].op)].inlined) {
        read_operands(*producer, reach);
      } else {
        depend(operand, reach);
      }
    }
  }

  // Given which elements of an operation's result a point reads, which of its operand's it reads.
  Reach through(const ir::Op& op, Reach reach) {
    constexpr Reach kAny{Reach::Kind::Any};
    if (op.code == Opcode::Slice || op.code == Opcode::Transpose || op.code == Opcode::Unfold) return kAny;
    if (op.code != Opcode::Reshape && op.code != Opcode::Broadcast) return reach;
    const SizeIds& from = sizes_.shape(op.operands[0]);
    const SizeIds& to = sizes_.shape(op.results[0]);
    if (op.code == Opcode::Reshape) return sizes_.refine(from, to) ? reach : kAny;
    if (from == to) return reach;
    std::size_t kept = from.size();
    while (kept > 0 && from[kept - 1] == kOne) --kept;
    if (reach.kind != Reach::Kind::Same || !std::ranges::equal(std::span(from).first(kept), std::span(to).first(kept)))
      return kAny;
    return {Reach::Kind::Row, sizes_.product(std::span(to).subspan(kept))};
  }

  const SizeIds& loop_shape(int unit) { return sizes_.shape(iterated_value(function_[units_[unit].op])); }

  // The axes of a kernel in which `rows` runs once for each row of `full`.
  std::optional<SizeIds> axes_with_rows(const Unit& rows, const Unit& full, SizeId row_length) {
    const auto is_plain = [&](int unit) { return units_[unit].role == Role::Map || units_[unit].role == Role::View; };
    if (!std::ranges::all_of(rows.members, is_plain)) return std::nullopt;
    for (std::size_t split = 0; split < full.axes.size(); ++split) {
      const std::span<const SizeId> inner = std::span(full.axes).subspan(split);
      if (sizes_.product(inner) != row_length) continue;
      SizeIds shape = rows.axes;
      shape.insert(shape.end(), inner.begin(), inner.end());
      return sizes_.refine(shape, full.axes);
    }
    return std::nullopt;
  }

  // Whether an edge can lie within a kernel of these axes.
  bool stays_local(const Edge& edge, const SizeIds& axes, std::optional<SizeId> row_length) {
    const Role role = units_[edge.producer].role;
    if (role == Role::Write || edge.reach.kind == Reach::Kind::Any) return false;
    const bool from_row = role == Role::Reduce || !sizes_.refine(loop_shape(edge.producer), axes);
    const bool to_row = !sizes_.refine(loop_shape(edge.consumer), axes);
    if (edge.reach.kind == Reach::Kind::Same) return from_row == to_row;
    return from_row && !to_row && edge.reach.row_length == row_length;
  }

  // Whether `to` may depend on `from` by way of a third group, which could run neither before nor after their union.
  bool would_form_cycle(const Unit& from, const Unit& to) {
    std::vector<int> seen{to.leader};
    for (std::size_t next = 0; next < seen.size(); ++next) {
      for (const Edge& edge : units_[seen[next]].incoming) {
        const Unit& source = group_of(edge.producer);
        if (&source == &from && next > 0) return true;
        if (source.level > from.level && std::ranges::count(seen, source.leader) == 0) seen.push_back(source.leader);
      }
      if (seen.size() > kMaxSearched) return true;
    }
    return false;
  }

  void try_merge(int first, int second) {
    Unit& a = group_of(first);
    Unit& b = group_of(second);
    if (&a == &b || !a.can_share || a.size + b.size > kMaxKernelOps) return;
    std::vector<Edge> between;
    for (const Edge& edge : b.incoming)
      if (&group_of(edge.producer) == &a) between.push_back(edge);
    for (const Edge& edge : a.incoming)
      if (&group_of(edge.producer) == &b) between.push_back(edge);

    std::optional<SizeId> row = a.row_length ? a.row_length : b.row_length;
    if (b.row_length && b.row_length != row) return;
    for (const Edge& edge : between) {
      if (units_[edge.producer].role != Role::Reduce) continue;
      const std::optional<SizeId> length = row_length(function_[units_[edge.producer].op], sizes_);
      if (!length || (row && row != length)) return;
      row = length;
    }

    std::optional<SizeIds> axes = sizes_.refine(a.axes, b.axes);
    if (!axes && row && !between.empty()) axes = axes_with_rows(b, a, *row);
    if (!axes && row && !between.empty()) axes = axes_with_rows(a, b, *row);
    if (!axes || axes->size() > kMaxKernelAxes) return;
    if (row == sizes_.product(*axes) && sizes_.known(*row).value_or(kMaxLoneRow + 1) > kMaxLoneRow) return;
    if (!std::ranges::all_of(between, [&](const Edge& edge) { return stays_local(edge, *axes, row); })) return;
    if (a.level < b.level ? would_form_cycle(a, b) : would_form_cycle(b, a)) return;

    a.axes = std::move(*axes);
    a.row_length = row;
    merge(a, b);
  }

  void merge(Unit& group, Unit& other) {
    const auto take = [](auto& into, auto& from) {
      into.insert(into.end(), from.begin(), from.end());
      from.clear();
    };
    for (const int member : other.members) units_[member].leader = group.leader;
    take(group.members, other.members);
    take(group.incoming, other.incoming);
    take(group.outgoing, other.outgoing);
    const auto internal = [&](const Edge& edge) { return &group_of(edge.producer) == &group_of(edge.consumer); };
    std::erase_if(group.incoming, internal);
    std::erase_if(group.outgoing, internal);
    group.size += other.size;

    for (const Edge& edge : group.incoming) group.level = std::max(group.level, group_of(edge.producer).level + 1);
    for (std::vector<int> raised{group.leader}; !raised.empty();) {
      const Unit& source = units_[raised.back()];
      raised.pop_back();
      for (const Edge& edge : source.outgoing) {
        Unit& target = group_of(edge.consumer);
        if (target.level > source.level) continue;
        target.level = source.level + 1;
        raised.push_back(target.leader);
      }
    }
  }

  const ir::Function& function_;
  const std::vector<Placement>& placements_;
  Sizes& sizes_;
  std::vector<Unit> units_;
  std::unordered_map<ValueId, int> producers_;
  std::unordered_map<ValueId, int> last_readers_;
  ir::Values streams_;  // What the newest unit reads element by element.
};

}  // namespace

std::vector<Group> form_groups(const ir::Function& function, std::span<const ir::OpId> ops,
                               const std::vector<Placement>& placements, Sizes& sizes) {
  Grouper grouper(function, placements, sizes);
  for (const ir::OpId id : ops) grouper.add(id);
  return grouper.schedule();
}

}  // namespace msc::fuse
