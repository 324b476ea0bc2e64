#include "middle/passes/hoist_transposes.h"

#include "middle/ir/edit.h"
#include "middle/ir/walk.h"

namespace msc::passes {
namespace {

using namespace ir;

constexpr std::int64_t kMostElements = 128 << 10;  // A larger one costs too much if the recursion turns out shallow.

bool hoist_parameter(Module& module, Function& function, std::size_t position) {
  const ValueId matrix = function.body.arguments[position];
  const Type* type = function.type_of(matrix);
  if (!type->is_tensor() || type->rank() != 2 || type->count() <= 0 || type->count() > kMostElements) return false;
  bool recurses = false, is_invariant = true;
  std::vector<OpId> transposes;
  walk(function, function.body, [&](OpId id, const Op& op) {
    if (op.code == Opcode::Transpose && op.operands[0] == matrix && op.attributes.permutation()[0] == 1)
      transposes.push_back(id);
    if (op.code != Opcode::Call || op.attributes.name != function.name) return;
    recurses = true;
    is_invariant &= op.operands[position] == matrix;
  });
  if (!recurses || !is_invariant || transposes.empty()) return false;

  const Location* location = function[transposes[0]].location;
  const Type* flipped = function.type_of(function[transposes[0]].results[0]);
  const ValueId parameter = new_argument(function, flipped);
  function.body.arguments.push_back(parameter);
  for (const OpId id : transposes) {  // Each becomes the identity, which renormalization removes.
    function[id].operands = {parameter};
    function[id].attributes.ints = {0, 1};
  }
  for (Function& caller : module.functions) {
    insert_before_each(caller, caller.body, [&](Op& call, std::vector<OpId>& before) {
      if (call.code != Opcode::Call || call.attributes.name != function.name) return;
      if (&caller == &function) return call.operands.push_back(parameter);
      before.push_back(
          new_op(caller, Opcode::Transpose, {call.operands[position]}, {flipped}, {.ints = {1, 0}}, location));
      call.operands.push_back(caller[before.back()].results[0]);
    });
  }
  return true;
}

}  // namespace

bool hoist_transposes(Module& module) {
  bool changed = false;
  for (Function& function : module.functions) {
    if (&function == &module.entry()) continue;
    for (std::size_t i = 0, count = function.body.arguments.size(); i < count; ++i)
      changed |= hoist_parameter(module, function, i);
  }
  return changed;
}

}  // namespace msc::passes
