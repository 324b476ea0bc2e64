#include "backend/cpu/tapes.h"

#include <cstddef>

namespace msc::cpu {
namespace {

using runtime::Buffer;

Value record_words(const ir::Type* element) { return index(static_cast<std::int64_t>(runtime::word_count(element))); }

Value record(FunctionCode& code, const Value& tape, const Value& position, const ir::Type* element) {
  const Value data = code.data_of(tape);
  return code.advance(data, Scalar::I64, code.mul(position, record_words(element)));
}

}  // namespace

void write_push(FunctionCode& code, const ir::Op& op) {
  const ir::Type* type = code.function.type_of(op.results[0]);
  const ir::Type* element = type->element;
  const Values stack = code.take(op.operands[0], type);
  const Values top = code.take(op.operands[1], element);
  const Value& length = stack[1];

  const Value records = code.load(Scalar::I64, code.field(stack[0], offsetof(Buffer, records)));
  const Value capacity = code.load(Scalar::I64, code.field(stack[0], offsetof(Buffer, record_capacity)));
  const Value is_longest = code.compare("eq", records, length);
  const Value has_room = code.binary("and", is_longest, code.compare("slt", length, capacity));
  const auto grow = [&] {
    const Value buffers = index(bufferize::in_registers(element) ? 0 : 1);
    return Values{code.call_for_buffer("msc_make_room", {stack[0], length, record_words(element), buffers})};
  };
  const Value tape = code.choose(has_room, [&] { return Values{stack[0]}; }, grow, Code::Odds::Likely)[0];

  code.write_words({&element, 1}, top, record(code, tape, length, element));
  const Value longer = code.add(length, index(1));
  code.store(longer, code.field(tape, offsetof(Buffer, records)));
  code.define(op.results[0], {tape, longer});
}

void write_pop(FunctionCode& code, const ir::Op& op) {
  const ir::Type* type = code.function.type_of(op.operands[0]);
  const ir::Type* element = type->element;
  const Values stack = code.take(op.operands[0], type);
  const auto read = [&] {
    const Value shorter = code.add(stack[1], index(-1));
    Values parts = code.read_words({&element, 1}, record(code, stack[0], shorter, element));
    if (!bufferize::in_registers(element)) code.call({}, "msc_pop_record", stack);
    parts.push_back(shorter);
    return parts;
  };
  const auto nothing = [&] {
    Values parts = code.zeros(element);
    parts.push_back(index(0));
    return parts;
  };
  Values top = code.choose(code.compare("sgt", stack[1], index(0)), read, nothing, Code::Odds::Likely);
  Values rest{stack[0], top.back()};
  top.pop_back();
  code.define(op.results[0], code.adapt(std::move(rest), type, code.function.type_of(op.results[0])));
  code.define(op.results[1], code.adapt(std::move(top), element, code.function.type_of(op.results[1])));
}

}  // namespace msc::cpu
