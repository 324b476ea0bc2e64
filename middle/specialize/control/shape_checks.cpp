#include "middle/specialize/control/shape_checks.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "middle/ops/builder.h"
#include "middle/ops/primitive.h"
#include "middle/ops/traps.h"

namespace msc::specialize {
namespace {

using namespace ir;
using enum Opcode;

class ShapeChecks {
 public:
  explicit ShapeChecks(Function& function) : f_(function), b_(function), is_used_(function.values.size()) {}

  void visit(Region& region) {
    use(region.yields);
    std::vector<OpId> reversed;
    for (const OpId id : region.ops | std::views::reverse) {
      Op& op = f_[id];
      reversed.push_back(id);
      if (!primitive(op.code).is_tensor_primitive() || is_used_[static_cast<std::size_t>(op.results[0])]) {
        if (op.code != Dim) use(op.operands);
        for (Region& inner : op.regions) visit(inner);
      } else if (op.code == Reshape || op.code == Broadcast || op.code == Concat || op.code == Iota) {
        if (may_trap(f_, op)) std::ranges::reverse_copy(check_of(op), std::back_inserter(reversed));
      }
    }
    region.ops.assign(reversed.rbegin(), reversed.rend());
  }

 private:
  void use(const Values& values) {
    for (const ValueId value : values) is_used_[static_cast<std::size_t>(value)] = true;
  }

  ValueId product(std::span<const ValueId> extents) {
    ValueId count = b_.index(1);
    for (const ValueId extent : extents) count = b_.apply(Mul, {count, extent});
    return count;
  }

  Values conditions_of(const Op& op) {
    const Values from = b_.dims(op.operands[0]);
    const std::span rest = std::span(op.operands).subspan(op.code == Iota ? 0 : 1);
    Values conditions;
    for (std::size_t i = 0; i < rest.size(); ++i) {
      if (op.code != Concat) conditions.push_back(b_.apply(Le, {b_.index(0), rest[i]}));
      if (op.code == Broadcast && !from.empty())
        conditions.push_back(b_.apply(Or, {b_.apply(Eq, {from[i], rest[i]}), b_.apply(Eq, {from[i], b_.index(1)})}));
      for (std::size_t axis = 0; op.code == Concat && axis < from.size(); ++axis) {
        if (static_cast<std::int64_t>(axis) != op.attributes.ints[0])
          conditions.push_back(b_.apply(Eq, {from[axis], b_.dim(rest[i], axis)}));
      }
    }
    if (op.code == Reshape) conditions.push_back(b_.apply(Eq, {product(from), product(rest)}));
    return conditions;
  }

  std::vector<OpId> check_of(const Op& op) {
    b_.open();
    b_.set_location(op.location);
    ValueId fits = b_.boolean(true);
    for (const ValueId condition : conditions_of(op)) fits = b_.apply(And, {fits, condition});
    b_.append(Check, {fits}, {},
              {.name = "ValueError", .text = fmt::format("the shapes given to '{}' do not fit", name_of(op.code))});
    return b_.close().ops;
  }

  Function& f_;
  Builder b_;
  std::vector<bool> is_used_;
};

}  // namespace

void check_unused_shapes(Function& function) {
  // A Builder would share the operations of the body, even those that come after a check.
  Region body{.ops = std::exchange(function.body.ops, {}), .yields = function.body.yields};
  ShapeChecks(function).visit(body);
  function.body.ops = std::move(body.ops);
}

}  // namespace msc::specialize
