// A runtime::CompiledFunction that is being written, and the LLVM values that stand for each IR value.
//
// A value's parts are its elements if it is in registers, nothing if it is in the frame, and otherwise its Buffer*
// followed by its symbolic extents, or by its length if it is a stack.
#pragma once

#include <span>

#include "backend/cpu/unit.h"
#include "middle/bufferize/conventions.h"
#include "middle/fuse/kernel.h"

namespace msc::cpu {

using IrTypes = std::span<const ir::Type* const>;

std::vector<Type> part_types(const ir::Type* type);
std::vector<Type> part_types(IrTypes types);

class FunctionCode : public Code {
 public:
  FunctionCode(Unit& unit, const ir::Function& function);
  // Returns those parts, and frees the frame.
  Definition finish(const Values& results) &&;

  const Value& context() const { return parameter(0); }
  const Value& depth() const { return parameter(2); }

  // Values.

  bufferize::Home home(ir::ValueId value) const { return bufferize::home_of(function, value); }
  void define(ir::ValueId value, Values parts) { parts_[value] = std::move(parts); }
  void define(const ir::Values& values, Values parts);  // The parts of each in turn.
  bool is_defined(ir::ValueId value) const;
  Values borrow(ir::ValueId value);
  // The parts of a value that is being consumed, in a type that admits it.
  Values take(ir::ValueId value, const ir::Type* as);
  Values take(std::span<const ir::ValueId> values, IrTypes as);
  Values zeros(const ir::Type* type);
  Values adapt(Values parts, const ir::Type* from, const ir::Type* to);  // Consumes the parts.

  Value data(ir::ValueId value);  // The address of its elements, which holds until the next operation.
  Value extent(ir::ValueId value, std::size_t axis);
  Value size_value(ir::SizeId id);
  Value byte_count(ir::DType dtype, ir::SizeIds shape);  // Saturates.
  // The parts of a tensor in that buffer.
  Values counted(const Value& buffer, const ir::Type* type, const ir::SizeIds& shape);

  // Memory.

  Value allocate(const Value& bytes) { return call_for_buffer("msc_allocate", {bytes}); }
  Value data_of(const Value& buffer);
  Value scratch(std::int64_t bytes);  // Stack memory, until the next operation.
  Value spill(const Values& elements);
  Value box(const Values& elements);  // A new buffer that holds them.
  Values load_elements(const ir::Type* type, const Value& data);
  Value words(std::size_t count) { return reserve("words", static_cast<std::int64_t>(8 * count + 8)); }
  void write_words(IrTypes types, const Values& parts, const Value& words);
  Values read_words(IrTypes types, const Value& words);

  // References.

  void retain(const Value& buffer);
  void release(const Value& buffer);

  // Failures.

  void begin_operation(const ir::Location* location);
  Value site() { return index(unit.site_at(location_)); }
  // A routine that takes the context and the site first, and returns a buffer or null.
  Value call_for_buffer(std::string_view routine, const Values& arguments);
  void call_for_status(std::string_view routine, const Values& arguments);
  // Unless the condition holds, runs `raise`, which leaves an exception in the context.
  void require(const Value& condition, FunctionRef<void()> raise);

  Unit& unit;
  const ir::Function& function;
  ir::Sizes sizes;

 private:
  Value constant_buffer(std::int64_t position);
  void fail_unless(const Value& condition);

  std::unordered_map<ir::ValueId, Values> parts_;
  std::optional<BlockId> failure_;
  std::optional<Value> frame_buffer_;
  Value frame_;
  const ir::Location* location_ = nullptr;
  std::int64_t scratch_bytes_ = 0;
};

}  // namespace msc::cpu
