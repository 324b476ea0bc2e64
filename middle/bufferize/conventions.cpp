#include "middle/bufferize/conventions.h"

#include <algorithm>

#include "middle/ir/edit.h"
#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"

namespace msc::bufferize {
namespace {

using enum ir::Opcode;

constexpr std::int64_t kFrameAlignment = 64;

std::size_t first_destination(const ir::Op& op) { return op.code == Convolution ? 2 : 0; }

}  // namespace

bool in_registers(const ir::Type* type) {
  return type->is_tensor() && !ir::is_complex(type->dtype) && type->count() >= 1 && type->count() <= kRegisterElements;
}

Home home_of(const ir::Function& function, ir::ValueId value) {
  if (in_registers(function.type_of(value))) return Home::Registers;
  return frame_offset(function, value) ? Home::Frame : Home::RefCounted;
}

std::optional<std::int64_t> frame_offset(const ir::Function& function, ir::ValueId value) {
  while (const ir::Op* reshape = producer(function, value, Reshape)) value = reshape->operands[0];
  const ir::Op* slot = producer(function, destination_of(function, value).value_or(value), FrameSlot);
  return slot ? std::optional(slot->attributes.offset()) : std::nullopt;
}

std::int64_t slot_bytes(const ir::Type* type) {
  const std::int64_t bytes = type->count() * static_cast<std::int64_t>(ir::size_of(type->dtype));
  return (bytes + kFrameAlignment - 1) / kFrameAlignment * kFrameAlignment;
}

std::int64_t frame_bytes(const ir::Function& function) {
  std::int64_t end = 0;
  walk(function, function.body, [&](ir::OpId, const ir::Op& op) {
    if (op.code == FrameSlot) end = std::max(end, op.attributes.offset() + slot_bytes(function.type_of(op.results[0])));
  });
  return end;
}

bool is_counted(const ir::Function& function, ir::ValueId value, ir::Target target) {
  return !is_literal(function, value) &&
         (target == ir::Target::Reference || home_of(function, value) == Home::RefCounted);
}

ir::Tensor undef_tensor(const ir::Type* type) {
  ir::Extents shape;
  for (const std::int64_t extent : type->shape) shape.push_back(std::max<std::int64_t>(extent, 0));
  return ir::Tensor::zeros(type->dtype, shape);
}

bool consumes(const ir::Op& op, std::size_t operand) {
  if (takes_destinations(op)) return operand >= first_destination(op);
  switch (op.code) {
    case Push:
    case Pop:
    case Loop:
    case Call:
    case MakeUnique:
    case Release: return true;
    case Test: return operand > 0;
    default: return operand == 0 && ir::primitive(op.code).is(ir::kInPlace);
  }
}

bool takes_destinations(const ir::Op& op) { return op.code == Kernel || op.code == Convolution; }

std::optional<ir::ValueId> destination_of(const ir::Function& function, ir::ValueId result) {
  const ir::Op* op = producer(function, result);
  if (!op || !takes_destinations(*op) || op->operands.size() == first_destination(*op)) return std::nullopt;
  return op->operands[first_destination(*op) + (std::ranges::find(op->results, result) - op->results.begin())];
}

bool is_buffer_op(const ir::Op& op) {
  return op.code == FrameSlot || op.code == Alloc || op.code == Reuse || op.code == MakeUnique || op.code == Retain ||
         op.code == Release;
}

bool runs_once(const ir::Module& module, const ir::Function& function) {
  const auto is_call = [&](const ir::Op& op) { return op.code == Call && op.attributes.name == function.name; };
  const auto is_caller = [&](const ir::Function& other) { return !find_ops(other, is_call).empty(); };
  return &function == &module.entry() && std::ranges::none_of(module.functions, is_caller);
}

}  // namespace msc::bufferize
