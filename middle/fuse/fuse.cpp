#include "middle/fuse/fuse.h"

#include <algorithm>

#include "middle/fuse/advance_draws.h"
#include "middle/fuse/grouping.h"
#include "middle/fuse/prepare.h"
#include "middle/ir/edit.h"
#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"

namespace msc::fuse {
namespace {

using ir::Opcode;
using ir::ValueId;

// No operation moves across one, so effects and traps keep their order.
bool is_barrier(const ir::Op& op) {
  return ir::primitive(op.code).is(ir::kEffect) || !op.regions.empty() || op.code == Opcode::Test ||
         op.code == Opcode::Call;
}

// Rebuilds each region from its end, so that a kernel knows which of its members are needed after it.
class Fuser {
 public:
  explicit Fuser(ir::Function& function)
      : function_(function),
        sizes_(function),
        placements_(choose_inlining(function, sizes_)),
        needed_(function.values.size()) {}

  void rebuild(ir::Region& region) {
    need(region.yields);
    const std::vector<Group> groups = schedule(region);
    std::vector<ir::OpId> ops;
    for (std::size_t i = groups.size(); i-- > 0;) {
      const ir::OpId first = groups[i].front();
      const Role role = placement(first).role;
      ir::Op& op = function_[first];
      if (role != Role::Opaque && role != Role::Reshape) {
        if (const std::optional<ir::OpId> kernel = outline(groups[i])) ops.push_back(*kernel);
      } else if (role == Role::Opaque || is_needed(op.results[0])) {
        for (ir::Region& inner : op.regions) rebuild(inner);
        need(op.operands);
        ops.push_back(first);
      }
    }
    region.ops.assign(ops.rbegin(), ops.rend());
  }

 private:
  const Placement& placement(ir::OpId id) const { return placements_[static_cast<std::size_t>(id)]; }
  bool is_needed(ValueId value) const { return needed_[static_cast<std::size_t>(value)]; }
  void need(std::span<const ValueId> values) {
    for (const ValueId value : values) needed_[static_cast<std::size_t>(value)] = true;
  }

  std::vector<Group> schedule(const ir::Region& region) {
    std::vector<Group> groups;
    for (auto begin = region.ops.begin();; ++begin) {
      const auto end = std::find_if(begin, region.ops.end(), [&](ir::OpId id) { return is_barrier(function_[id]); });
      for (Group& group : form_groups(function_, {begin, end}, placements_, sizes_)) groups.push_back(std::move(group));
      if (end == region.ops.end()) return groups;
      groups.push_back({*end});
      begin = end;
    }
  }

  // The region of a kernel, as it is filled with copies of the group's members and of what is inlined into them.
  struct Outline {
    const Group& members;
    ir::Region region;
    ir::Substitution copies;
  };

  ValueId copy_into(Outline& outline, ValueId value) {
    const ir::OpId id = function_[value].op;
    if (!ir::producer(function_, value) || !(placement(id).inlined || std::ranges::count(outline.members, id) != 0)) {
      need({&value, 1});
      return value;
    }
    if (const auto found = outline.copies.find(value); found != outline.copies.end()) return found->second;
    const ir::Op& op = function_[id];
    ir::Values operands = op.operands;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (is_data_operand(op, i)) {
        operands[i] = copy_into(outline, operands[i]);
      } else {
        need({&operands[i], 1});
      }
    }
    outline.region.ops.push_back(
        new_op(function_, op.code, std::move(operands), {function_.type_of(value)}, op.attributes, op.location));
    return outline.copies[value] = function_[outline.region.ops.back()].results[0];
  }

  // The kernel's results keep the ids that its members' had, so nothing after it changes.
  std::optional<ir::OpId> outline(const Group& members) {
    Outline outline{members};
    ir::Op kernel{.code = Opcode::Kernel, .location = function_[members.back()].location};
    for (const ir::OpId member : members) {
      const ValueId result = function_[member].results[0];
      if (!is_needed(result)) continue;
      kernel.results.push_back(result);
      outline.region.yields.push_back(copy_into(outline, result));
    }
    if (kernel.results.empty()) return std::nullopt;
    const auto id = static_cast<ir::OpId>(function_.ops.size());
    for (const ValueId result : kernel.results) function_[result].op = id;
    kernel.regions.push_back(std::move(outline.region));
    function_.ops.push_back(std::move(kernel));
    return id;
  }

  ir::Function& function_;
  Sizes sizes_;
  std::vector<Placement> placements_;
  std::vector<bool> needed_;
};

}  // namespace

void fuse(ir::Module& module) {
  for (ir::Function& function : module.functions) {
    prepare(function);
    advance_draws(function, function.body);
    Fuser(function).rebuild(function.body);
  }
}

}  // namespace msc::fuse
