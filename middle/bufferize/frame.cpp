#include "middle/bufferize/frame.h"

#include "middle/bufferize/conventions.h"
#include "middle/ir/walk.h"

namespace msc::bufferize {

using ir::Opcode;
using ir::ValueId;

FrameLayout::FrameLayout(const ir::Function& function, const KernelForms& kernels, std::int64_t largest)
    : function_(function) {
  if (largest > 0) choose_values(function.body, kernels, largest);
}

ValueId FrameLayout::root(ValueId value) const {
  while (const ir::Op* reshape = producer(function_, value, Opcode::Reshape)) {
    if (!function_.type_of(value)->is_static()) break;
    value = reshape->operands[0];
  }
  return value;
}

// A value is struck out again if it escapes: if it is yielded, updated, or given to an operation that needs a buffer.
void FrameLayout::choose_values(const ir::Region& region, const KernelForms& kernels, std::int64_t largest) {
  for (const ir::OpId id : region.ops) {
    const ir::Op& op = function_[id];
    if (takes_destinations(op)) {
      const auto kernel = kernels.find(id);
      for (std::size_t i = 0; i < op.results.size(); ++i) {
        const ir::Type* type = function_.type_of(op.results[i]);
        if (kernel != kernels.end() && kernel->second.results[i].base) {
          values_.erase(root(*kernel->second.results[i].base));
        } else if (!in_registers(type) && type->count() > 0 && type->count() <= largest) {
          values_.insert(op.results[i]);
        }
      }
    } else if (op.code != Opcode::Dim && (op.code != Opcode::Reshape || root(op.results[0]) == op.results[0])) {
      for (const ValueId operand : op.operands) values_.erase(root(operand));
      for (const ir::Region& inner : op.regions) choose_values(inner, kernels, largest);
    }
  }
  for (const ValueId value : region.yields) values_.erase(root(value));
}

// Takes the smallest gap that fits, and otherwise the end of the frame.
std::int64_t FrameLayout::occupy(ValueId value) {
  value = root(value);
  if (const auto found = offsets_.find(value); found != offsets_.end()) return found->second;
  const std::int64_t bytes = slot_bytes(function_.type_of(value));
  std::int64_t best = -1, best_gap = 0, end = 0;
  for (const auto& [offset, occupant] : occupants_) {
    const std::int64_t gap = offset - end;
    if (gap >= bytes && (best < 0 || gap < best_gap)) {
      best = end;
      best_gap = gap;
    }
    end = offset + slot_bytes(function_.type_of(occupant));
  }
  if (best < 0) best = end;
  occupants_[best] = value;
  return offsets_[value] = best;
}

void FrameLayout::vacate(ValueId value) {
  const auto slot = offsets_.find(value);
  if (slot != offsets_.end() && occupants_.at(slot->second) == value) occupants_.erase(slot->second);
}

void FrameLayout::hand_over(ValueId result, ValueId input) {
  const std::int64_t offset = occupy(result);
  offsets_[root(input)] = offset;
  occupants_[offset] = root(input);
}

}  // namespace msc::bufferize
