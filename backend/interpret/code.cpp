#include "backend/interpret/code.h"

#include <algorithm>
#include <unordered_map>

#include "middle/bufferize/conventions.h"
#include "middle/ir/edit.h"
#include "middle/ops/primitive.h"
#include "support/bug.h"

namespace msc::interpret {
namespace {

using ir::Op;
using ir::Opcode;
using ir::Region;
using ir::ValueId;
using ir::Values;
using Kind = Instruction::Kind;
using Callees = std::unordered_map<std::string_view, std::uint32_t>;

class Flattener {
 public:
  Flattener(const ir::Function& function, const Callees& callees)
      : function_(function), callees_(callees), positions_(function.values.size()) {}

  Code run() {
    define(function_.body.arguments);
    add({.kind = Kind::Return, .inputs = flatten(function_.body)});
    return std::move(code_);
  }

 private:
  // A slot is used again once its value has been consumed, which keeps the frames of a deep recursion small.
  struct FreeSlots {
    std::vector<Slot> vacated;
    Slot first_untouched = 0;
  };

  struct OpenLoop {
    const Op* op;
    std::uint32_t exit;
    FreeSlots free_at_exit;
  };

  std::uint32_t here() const { return code_.instructions.size(); }

  std::uint32_t add(Instruction instruction) {
    code_.instructions.push_back(std::move(instruction));
    return here() - 1;
  }

  std::vector<Slot> define(const Values& values) {
    std::vector<Slot> slots;
    for (const ValueId value : values) {
      if (free_.vacated.empty()) free_.vacated.push_back(free_.first_untouched++);
      positions_[static_cast<std::size_t>(value)] = slots.emplace_back(free_.vacated.back());
      free_.vacated.pop_back();
    }
    code_.slot_count = std::max(code_.slot_count, free_.first_untouched);
    return slots;
  }

  Input read(ValueId value, bool consumes) {
    std::optional<std::uint32_t>& position = positions_[static_cast<std::size_t>(value)];
    if (!position) {
      position = code_.literals.size();
      code_.literals.push_back(&function_[value]);
    }
    if (is_literal(function_, value)) return {Input::Mode::Literal, *position};
    if (consumes) free_.vacated.push_back(*position);
    return {consumes ? Input::Mode::Move : Input::Mode::Copy, *position};
  }

  std::vector<Input> read_operands(const Op& op, std::size_t first = 0) {
    std::vector<Input> inputs;
    for (std::size_t i = first; i < op.operands.size(); ++i)
      inputs.push_back(read(op.operands[i], bufferize::consumes(op, i)));
    return inputs;
  }

  // Appends the region's operations, and returns the reads of its yields.
  std::vector<Input> flatten(const Region& region) {
    for (const ir::OpId id : region.ops) flatten(function_[id]);
    std::vector<Input> yields;
    for (const ValueId value : region.yields) yields.push_back(read(value, true));
    return yields;
  }

  void flatten(const Op& op) {
    if (op.code == Opcode::If) return flatten_if(op);
    if (op.code == Opcode::Loop) return flatten_loop(op);
    if (op.code == Opcode::Test) return flatten_test(op);
    if (op.code == Opcode::Release) return flatten_release(op);
    if (!op.regions.empty()) bug("the reference executor met an unexpanded " + std::string(name_of(op.code)));
    const Kind kind = op.code == Opcode::Call ? Kind::Call : op.code == Opcode::Retain ? Kind::Assign : Kind::Operate;
    add({kind, &op, read_operands(op), define(op.results)});
    if (kind == Kind::Call) code_.instructions.back().targets = {callees_.at(op.attributes.name)};
  }

  // Where the operation before has just borrowed a value, it moves the value instead, which saves an instruction.
  void flatten_release(const Op& op) {
    std::vector<Input> inputs = read_operands(op);
    if (here() > 0 && code_.instructions.back().kind == Kind::Operate) {
      for (Input& earlier : code_.instructions.back().inputs | std::views::reverse) {
        const auto is_same = [&](Input input) { return input.index == earlier.index; };
        if (earlier.mode == Input::Mode::Copy && std::erase_if(inputs, is_same) > 0) earlier.mode = Input::Mode::Move;
      }
    }
    if (!inputs.empty()) add({Kind::Assign, &op, std::move(inputs)});
  }

  void flatten_if(const Op& op) {
    const std::uint32_t branch = add({Kind::Branch, &op, read_operands(op)});
    const std::vector<Slot> results = define(op.results);
    const FreeSlots before = free_;
    std::vector<std::uint32_t> exits;
    for (const Region& arm : op.regions) {
      free_ = before;
      code_.instructions[branch].targets.push_back(here());
      exits.push_back(add({Kind::Assign, &op, flatten(arm), results}));
    }
    for (const std::uint32_t exit : exits) code_.instructions[exit].targets = {here()};
  }

  void flatten_loop(const Op& op) {
    const Region& region = op.regions[0];
    const std::uint32_t entry = add({Kind::Assign, &op, read_operands(op), define(region.arguments)});
    loops_.push_back({&op});
    add({Kind::Assign, &op, flatten(region), code_.instructions[entry].outputs, {entry + 1}});
    code_.instructions[loops_.back().exit].targets = {here()};
    free_ = std::move(loops_.back().free_at_exit);
    loops_.pop_back();
  }

  void flatten_test(const Op& op) {
    OpenLoop& loop = loops_.back();
    add({Kind::Branch, &op, {read(op.operands[0], false)}, {}, {here() + 1, here() + 2}});
    FreeSlots in_body = free_;
    loop.exit = add({Kind::Assign, &op, read_operands(op, 1), define(loop.op->results)});
    loop.free_at_exit = std::exchange(free_, std::move(in_body));
  }

  const ir::Function& function_;
  const Callees& callees_;
  Code code_;
  std::vector<std::optional<std::uint32_t>> positions_;  // By value: its slot, or its position among the literals.
  FreeSlots free_;
  std::vector<OpenLoop> loops_;
};

}  // namespace

std::vector<Code> flatten(const ir::Module& module) {
  Callees callees;
  for (const ir::Function& function : module.functions) callees.emplace(function.name, callees.size());
  std::vector<Code> code;
  for (const ir::Function& function : module.functions) code.push_back(Flattener(function, callees).run());
  return code;
}

}  // namespace msc::interpret
