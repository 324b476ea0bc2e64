#include "backend/cpu/checks.h"

#include "backend/runtime/site.h"
#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"

namespace msc::cpu {
namespace {

using ir::ShapeCheck;

// As ir::window_fits, for a window of `extent` elements.
Value window_fits(FunctionCode& code, const Value& start, const Value& extent, std::int64_t step, const Value& limit) {
  Value starts_inside = code.compare("ult", start, limit);
  if (extent.known == 1) return starts_inside;
  const Value room = step > 0 ? code.binary("sub", code.add(limit, index(-1)), start) : start;
  const Value steps = code.binary("udiv", room, index(step > 0 ? step : -step));
  const Value ends_inside = code.compare("ule", code.add(extent, index(-1)), steps);
  return code.binary("or", code.binary("and", starts_inside, ends_inside), code.compare("eq", extent, index(0)));
}

Value holds(FunctionCode& code, const ShapeCheck& shape_check) {
  const Value left = code.size_value(shape_check.left), right = code.size_value(shape_check.right);
  if (shape_check.kind == ShapeCheck::Kind::Window)
    return window_fits(code, left, right, shape_check.step, code.size_value(shape_check.limit));
  Value relation = code.compare(shape_check.kind == ShapeCheck::Kind::AtMost ? "sle" : "eq", left, right);
  if (shape_check.kind != ShapeCheck::Kind::Stretches) return relation;
  return code.binary("or", relation, code.compare("eq", left, index(1)));
}

void trap(FunctionCode& code, const ir::Op& op) {
  Values words;
  runtime::Site site = runtime::describe_trap(
      code.function, op, code.sizes, [&](ir::SizeId size) { words.push_back(code.size_value(size)); },
      [&](ir::ValueId scalar) { words.push_back(code.is_defined(scalar) ? code.borrow(scalar)[0] : index(0)); });
  code.call({}, "msc_trap", {code.context(), index(code.unit.add_site(std::move(site))), code.spill(words)});
}

}  // namespace

void emit_shape_checks(FunctionCode& code, const std::vector<ShapeCheck>& shape_checks) {
  for (auto next = shape_checks.begin(); next != shape_checks.end();) {
    const ir::OpId op = next->op;
    Value all = holds(code, *next);
    while (++next != shape_checks.end() && next->op == op) all = code.binary("and", all, holds(code, *next));
    code.require(all, [&] { trap(code, code.function[op]); });
  }
}

}  // namespace msc::cpu
