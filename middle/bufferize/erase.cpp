// Takes saved IR back to plain values: kernels dissolve into their operations, and the operations on buffers go.
#include "middle/bufferize/bufferize.h"
#include "middle/bufferize/conventions.h"
#include "middle/ir/edit.h"
#include "support/extend.h"

namespace msc::bufferize {
namespace {

using enum ir::Opcode;

void erase(ir::Function& function, ir::Region& region, ir::Substitution& replacements) {
  const auto replace = [&](ir::Values& values) {
    for (ir::ValueId& value : values)
      if (const auto found = replacements.find(value); found != replacements.end()) value = found->second;
  };
  for (const ir::OpId id : std::exchange(region.ops, {})) {
    ir::Op& op = function[id];
    replace(op.operands);
    for (ir::Region& inner : op.regions) erase(function, inner, replacements);
    if (op.code == Convolution) op.operands.resize(2);
    if (op.code == Kernel) {
      extend(region.ops, op.regions[0].ops);
      for (std::size_t i = 0; i < op.results.size(); ++i) replacements[op.results[i]] = op.regions[0].yields[i];
    } else if (!is_buffer_op(op)) {
      region.ops.push_back(id);
    } else if (op.code != Release) {
      const bool keeps_contents = op.code == Retain || op.code == MakeUnique;
      replacements[op.results[0]] =
          keeps_contents ? op.operands[0] : new_undef(function, function.type_of(op.results[0]));
    }
  }
  replace(region.yields);
}

}  // namespace

void erase(ir::Module& module) {
  for (ir::Function& function : module.functions) {
    ir::Substitution replacements;
    erase(function, function.body, replacements);
  }
}

}  // namespace msc::bufferize
