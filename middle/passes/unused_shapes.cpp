#include "middle/passes/unused_shapes.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "middle/ops/builder.h"
#include "middle/ops/primitive.h"
#include "middle/ops/traps.h"

namespace msc::passes {
namespace {

using namespace ir;
using enum Opcode;

class UnusedShapes {
 public:
  explicit UnusedShapes(Function& function)
      : f_(function), b_(function), sizes_(function), is_used_(function.values.size()) {}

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
        if (may_trap(op, sizes_)) std::ranges::reverse_copy(check_of(op), std::back_inserter(reversed));
      }
    }
    region.ops.assign(reversed.rbegin(), reversed.rend());
  }

 private:
  void use(const Values& values) {
    for (const ValueId value : values) is_used_[static_cast<std::size_t>(value)] = true;
  }

  ValueId value_of(SizeId id) {
    const Size& size = sizes_[id];
    if (size.kind == Size::Kind::Constant) return b_.index(size.number);
    if (size.kind == Size::Kind::Scalar) return size.value;
    if (size.kind == Size::Kind::Extent) return b_.dim(size.value, size.number);
    const Opcode code = size.kind == Size::Kind::Add ? Add : size.kind == Size::Kind::Div ? FloorDiv : Mul;
    return b_.apply(code, {value_of(size.left), value_of(size.right)});
  }

  ValueId holds(const ShapeCheck& check) {
    const ValueId left = value_of(check.left), right = value_of(check.right);
    const ValueId relation = b_.apply(check.kind == ShapeCheck::Kind::AtMost ? Le : Eq, {left, right});
    if (check.kind != ShapeCheck::Kind::Stretches) return relation;
    return b_.apply(Or, {relation, b_.apply(Eq, {left, b_.index(1)})});
  }

  std::vector<OpId> check_of(const Op& op) {
    b_.open();
    b_.set_location(op.location);
    ValueId fits = b_.boolean(true);
    for (const ShapeCheck& check : shape_checks(op, sizes_)) fits = b_.apply(And, {fits, holds(check)});
    b_.append(Check, {fits}, {},
              {.name = "ValueError", .text = fmt::format("the shapes given to '{}' do not fit", name_of(op.code))});
    return b_.close().ops;
  }

  Function& f_;
  Builder b_;
  Sizes sizes_;
  std::vector<bool> is_used_;
};

}  // namespace

void check_unused_shapes(Module& module) {
  for (Function& function : module.functions) {
    // A Builder would share the operations of the body, even those that come after a check.
    Region body{.ops = std::exchange(function.body.ops, {}), .yields = function.body.yields};
    UnusedShapes(function).visit(body);
    function.body.ops = std::move(body.ops);
  }
}

}  // namespace msc::passes
