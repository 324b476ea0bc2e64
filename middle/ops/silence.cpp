#include "middle/ops/silence.h"

#include "middle/ops/builder.h"

namespace msc::ir {

void silence(Function& function, Region& region, std::string_view callee_suffix) {
  std::erase_if(region.ops, [&](OpId id) { return function[id].code == Opcode::Print; });
  for (const OpId id : region.ops) {
    if (function[id].code == Opcode::Poll) {
      function[id].operands = {Builder(function).boolean(true)};
      function[id].code = Opcode::Not;
    }
    Op& op = function[id];
    if (op.code == Opcode::Call) op.attributes.name += callee_suffix;
    for (Region& inner : std::span(op.regions).first(op.code == Opcode::Custom ? 1 : op.regions.size()))
      silence(function, inner, callee_suffix);
  }
}

}  // namespace msc::ir
