#include "backend/cpu/function_code.h"

#include <algorithm>
#include <cstddef>

#include "backend/cpu/elements.h"
#include "middle/ir/walk.h"
#include "support/extend.h"

namespace msc::cpu {
namespace {

using bufferize::Home;
using ir::ValueId;
using runtime::Buffer;

constexpr std::int64_t kLargestStackFrame = 64 << 10;
constexpr std::int64_t kLargestRecursiveStackFrame = 1 << 10;

}  // namespace

std::vector<Type> part_types(const ir::Type* type) {
  if (bufferize::in_registers(type)) return {static_cast<std::size_t>(type->count()), Type(register_type(type->dtype))};
  std::vector<Type> types(runtime::word_count(type), Scalar::I64);
  types[0] = Scalar::Pointer;
  return types;
}

std::vector<Type> part_types(IrTypes types) {
  std::vector<Type> all;
  for (const ir::Type* type : types) extend(all, part_types(type));
  return all;
}

FunctionCode::FunctionCode(Unit& unit, const ir::Function& function)
    : Code(Scalar::I32, {Scalar::Pointer, Scalar::Pointer, Scalar::I64}),
      unit(unit),
      function(function),
      sizes(function) {
  define(function.body.arguments, read_words(ir::types_of(function, function.body.arguments), parameter(1)));
  const std::int64_t frame_bytes = bufferize::frame_bytes(function);
  if (frame_bytes == 0) return;
  if (frame_bytes <= (unit.image.recursive ? kLargestRecursiveStackFrame : kLargestStackFrame)) {
    frame_ = reserve("frame", frame_bytes);
    return;
  }
  location_ = function[function.body.ops.front()].location;
  frame_buffer_ = allocate(index(frame_bytes));
  frame_ = data_of(*frame_buffer_);
}

Definition FunctionCode::finish(const Values& results) && {
  write_words(function.result_types, results, parameter(1));
  if (frame_buffer_) release(*frame_buffer_);
  emit({}, "ret i32 0");
  if (failure_) {
    enter(*failure_);
    emit({}, "ret i32 1");
  }
  return std::move(*this).Code::finish();
}

void FunctionCode::define(const ir::Values& values, Values parts) {
  auto next = parts.begin();
  for (const ValueId value : values) {
    const auto first = std::exchange(next, next + std::ssize(part_types(function.type_of(value))));
    define(value, Values(first, next));
  }
}

bool FunctionCode::is_defined(ValueId value) const { return function[value].constant || parts_.contains(value); }

Value FunctionCode::constant_buffer(std::int64_t position) {
  const Value table = load(Scalar::Pointer, field(context(), offsetof(runtime::Context, constants)));
  return load(Scalar::Pointer, advance(table, Scalar::Pointer, index(position)));
}

Values FunctionCode::zeros(const ir::Type* type) {
  if (bufferize::in_registers(type)) return {static_cast<std::size_t>(type->count()), zero_of(type->dtype)};
  Values parts(runtime::word_count(type), index(0));
  parts[0] = constant_buffer(unit.undef(type));
  return parts;
}

Values FunctionCode::borrow(ValueId value) {
  const ir::ValueInfo& info = function[value];
  if (info.kind == ir::ValueInfo::Kind::Undef) return zeros(info.type);
  if (!info.constant) return parts_.at(value);
  if (!bufferize::in_registers(info.type)) return {constant_buffer(unit.add_constant(info.constant))};
  Values elements;
  for (std::int64_t i = 0; i < info.constant.count(); ++i) elements.push_back(element_of(info.constant, i));
  return elements;
}

Values FunctionCode::take(ValueId value, const ir::Type* as) {
  Values parts = borrow(value);
  if (function[value].kind == ir::ValueInfo::Kind::Undef && !as->is_tensor()) return parts;
  return adapt(std::move(parts), function.type_of(value), as);
}

Values FunctionCode::take(std::span<const ValueId> values, IrTypes as) {
  Values parts;
  for (std::size_t i = 0; i < values.size(); ++i) std::ranges::move(take(values[i], as[i]), std::back_inserter(parts));
  return parts;
}

Values FunctionCode::adapt(Values parts, const ir::Type* from, const ir::Type* to) {
  if (from == to) return parts;
  if (!from->is_tensor()) {
    const Value site = index(unit.add_site({ir::Opcode::Push, {}, location_, {from}, {to}}));
    const Value tape = call(Scalar::Pointer, "msc_widen_stack", {context(), site, parts[0], parts[1]});
    fail_unless(compare("ne", tape, {Scalar::Pointer, "null"}));
    return {tape, parts[1]};
  }
  if (bufferize::in_registers(to)) {
    Values elements = load_elements(to, data_of(parts[0]));
    release(parts[0]);
    return elements;
  }
  Values adapted{bufferize::in_registers(from) ? box(parts) : parts[0]};
  std::size_t next = 1;
  for (std::size_t axis = 0; axis < to->rank(); ++axis) {
    const Value extent = from->shape[axis] == ir::kSymbolic ? parts[next++] : index(from->shape[axis]);
    if (to->shape[axis] == ir::kSymbolic) adapted.push_back(extent);
  }
  return adapted;
}

Value FunctionCode::data(ValueId value) {
  switch (home(value)) {
    case Home::Registers: return spill(borrow(value));
    case Home::Frame: return field(frame_, *bufferize::frame_offset(function, value));
    default: return data_of(borrow(value)[0]);
  }
}

Value FunctionCode::extent(ValueId value, std::size_t axis) {
  const ir::Shape shape = function.type_of(value)->shape;
  if (shape[axis] != ir::kSymbolic) return index(shape[axis]);
  return borrow(value)[1 + std::ranges::count(shape.first(axis), ir::kSymbolic)];
}

Value FunctionCode::size_value(ir::SizeId id) {
  using Kind = ir::Size::Kind;
  const ir::Size size = sizes[id];
  if (size.kind == Kind::Constant) return index(size.number);
  if (size.kind == Kind::Scalar) return borrow(size.value)[0];
  if (size.kind == Kind::Extent) return extent(size.value, size.number);
  const Value left = size_value(size.left);
  if (size.kind == Kind::Moves) return convert("zext", compare("ne", left, index(1)), Scalar::I64);
  const Value right = size_value(size.right);
  if (size.kind == Kind::Count) return intrinsic("smul.fix.sat", {left, right, integer(Scalar::I32, 0)});
  return size.kind == Kind::Add   ? add(left, right)
         : size.kind == Kind::Mul ? mul(left, right)
                                  : binary("sdiv", left, right);
}

Value FunctionCode::byte_count(ir::DType dtype, ir::SizeIds shape) {
  shape.push_back(sizes.constant(static_cast<std::int64_t>(ir::size_of(dtype))));
  return size_value(sizes.count(std::move(shape)));
}

Values FunctionCode::counted(const Value& buffer, const ir::Type* type, const ir::SizeIds& shape) {
  Values parts{buffer};
  for (std::size_t axis = 0; axis < type->rank(); ++axis)
    if (type->shape[axis] == ir::kSymbolic) parts.push_back(size_value(shape[axis]));
  return parts;
}

Value FunctionCode::data_of(const Value& buffer) {
  return load(Scalar::Pointer, field(buffer, offsetof(Buffer, data)));
}

Value FunctionCode::scratch(std::int64_t bytes) {
  const std::int64_t offset = std::exchange(scratch_bytes_, scratch_bytes_ + (bytes + 7) / 8 * 8);
  return field(reserve("scratch", scratch_bytes_), offset);
}

Value FunctionCode::spill(const Values& elements) {
  Value slot = scratch(std::ssize(elements) * elements[0].type.scalar_bytes());
  for (std::int64_t i = 0; i < std::ssize(elements); ++i) store_element(*this, elements[i], slot, index(i));
  return slot;
}

Value FunctionCode::box(const Values& elements) {
  Value buffer = allocate(index(std::ssize(elements) * elements[0].type.scalar_bytes()));
  const Value target = data_of(buffer);
  for (std::int64_t i = 0; i < std::ssize(elements); ++i) store_element(*this, elements[i], target, index(i));
  return buffer;
}

Values FunctionCode::load_elements(const ir::Type* type, const Value& data) {
  Values elements;
  for (std::int64_t i = 0; i < type->count(); ++i) elements.push_back(load_element(*this, type->dtype, data, index(i)));
  return elements;
}

void FunctionCode::write_words(IrTypes types, const Values& parts, const Value& words) {
  std::size_t offset = 0;
  auto part = parts.begin();
  for (const ir::Type* type : types) {
    const Value first = field(words, offset);
    for (std::int64_t i = 0; i < std::ssize(part_types(type)); ++i) store_element(*this, *part++, first, index(i));
    offset += sizeof(runtime::Word) * runtime::word_count(type);
  }
}

Values FunctionCode::read_words(IrTypes types, const Value& words) {
  Values parts;
  std::size_t offset = 0;
  for (const ir::Type* type : types) {
    if (bufferize::in_registers(type)) {
      std::ranges::move(load_elements(type, field(words, offset)), std::back_inserter(parts));
      offset += sizeof(runtime::Word) * runtime::word_count(type);
      continue;
    }
    for (const Type part : part_types(type))
      parts.push_back(load(part, field(words, std::exchange(offset, offset + sizeof(runtime::Word)))));
  }
  return parts;
}

void FunctionCode::retain(const Value& buffer) {
  static_assert(offsetof(Buffer, references) == 0);
  store(add(load(Scalar::I64, buffer), index(1)), buffer);
}

void FunctionCode::release(const Value& buffer) { call({}, "msc_release", {context(), buffer}); }

void FunctionCode::begin_operation(const ir::Location* location) {
  location_ = location;
  scratch_bytes_ = 0;
}

void FunctionCode::fail_unless(const Value& condition) {
  if (!failure_) failure_ = block();
  const BlockId next = block();
  branch(condition, next, *failure_, Odds::Likely);
  enter(next);
}

Value FunctionCode::call_for_buffer(std::string_view routine, const Values& arguments) {
  Values all{context(), site()};
  all.insert(all.end(), arguments.begin(), arguments.end());
  Value buffer = call(Scalar::Pointer, routine, all);
  fail_unless(compare("ne", buffer, {Scalar::Pointer, "null"}));
  return buffer;
}

void FunctionCode::call_for_status(std::string_view routine, const Values& arguments) {
  fail_unless(compare("eq", call(Scalar::I32, routine, arguments), integer(Scalar::I32, 0)));
}

void FunctionCode::require(const Value& condition, FunctionRef<void()> raise) {
  if (!failure_) failure_ = block();
  const BlockId next = block(), failed = block();
  branch(condition, next, failed, Odds::Likely);
  enter(failed);
  raise();
  jump(*failure_);
  enter(next);
}

}  // namespace msc::cpu
