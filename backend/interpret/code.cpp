#include "backend/interpret/code.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "middle/ir/walk.h"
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

// A region owns the values that it defines, and those that die in the operation that runs it once. It lets each go at
// its last use, and leaves the others alone.
class Flattener {
 public:
  Flattener(const ir::Function& function, const Callees& callees) : function_(function), callees_(callees) {}

  Code run() {
    allocate(function_.body.arguments);
    add({.kind = Kind::Return, .inputs = flatten(function_.body, function_.body.arguments)});
    return std::move(code_);
  }

 private:
  // For each operation of a region, and lastly for its yields, the owned values that nothing later reads.
  using Deaths = std::vector<Values>;

  std::uint32_t here() const { return code_.instructions.size(); }

  std::uint32_t add(Instruction instruction) {
    code_.instructions.push_back(std::move(instruction));
    return here() - 1;
  }

  std::vector<Slot> allocate(const Values& values) {
    std::vector<Slot> slots;
    for (const ValueId value : values) {
      if (free_.empty()) free_.push_back(code_.slot_count++);
      slots.push_back(slots_[value] = free_.back());
      free_.pop_back();
    }
    return slots;
  }

  std::vector<Input> read(std::span<const ValueId> values, const Values& dying) {
    std::unordered_set<ValueId> to_move(dying.begin(), dying.end());
    std::vector<Input> inputs(values.size());
    for (std::size_t i = values.size(); i-- > 0;) {
      if (const auto slot = slots_.find(values[i]); slot != slots_.end()) {
        inputs[i] = {to_move.erase(values[i]) > 0 ? Input::Mode::Move : Input::Mode::Copy, slot->second};
        continue;
      }
      const auto [literal, is_new] = literals_.try_emplace(values[i], code_.literals.size());
      if (is_new) code_.literals.push_back(&function_[values[i]]);
      inputs[i] = {Input::Mode::Literal, literal->second};
    }
    return inputs;
  }

  void drop(const Values& values) {
    if (!values.empty()) add({.kind = Kind::Assign, .inputs = read(values, values)});
  }

  Deaths find_deaths(const Region& region, const Values& given, std::unordered_set<ValueId>& unread) const {
    unread.insert(given.begin(), given.end());
    for (const ir::OpId id : region.ops) unread.insert(function_[id].results.begin(), function_[id].results.end());
    Deaths deaths(region.ops.size() + 1);
    const auto note = [&](std::size_t position, const Values& values) {
      for (const ValueId value : values)
        if (unread.erase(value) > 0) deaths[position].push_back(value);
    };
    note(region.ops.size(), region.yields);
    for (std::size_t position = region.ops.size(); position-- > 0;) {
      const Op& op = function_[region.ops[position]];
      note(position, op.operands);
      if (!op.regions.empty()) note(position, captured_values(function_, op));
    }
    return deaths;
  }

  // Appends the region's operations, and returns the reads of its yields. It starts by owning `given`.
  std::vector<Input> flatten(const Region& region, const Values& given) {
    std::unordered_set<ValueId> unread;
    const Deaths deaths = find_deaths(region, given, unread);
    const auto unread_of = [&](Values values) {
      std::erase_if(values, [&](ValueId value) { return !unread.contains(value); });
      return values;
    };
    // Slots are reused, which keeps the frames of a deep recursion small. Those given belong to the caller.
    const std::unordered_set<ValueId> borrowed(given.begin(), given.end());
    const auto reuse = [&](const Values& values) {
      for (const ValueId value : values)
        if (!borrowed.contains(value)) free_.push_back(slots_.at(value));
    };

    drop(unread_of(given));
    for (std::size_t position = 0; position < region.ops.size(); ++position) {
      const Op& op = function_[region.ops[position]];
      if (op.code == Opcode::Test) {
        flatten_test(op, std::span(deaths).subspan(position));
      } else {
        flatten(op, deaths[position]);
      }
      reuse(deaths[position]);
      drop(unread_of(op.results));
      reuse(unread_of(op.results));
    }
    reuse(deaths.back());
    return read(region.yields, deaths.back());
  }

  void flatten(const Op& op, const Values& dying) {
    switch (op.code) {
      case Opcode::If: return flatten_if(op, dying);
      case Opcode::Loop: return flatten_loop(op, dying);
      case Opcode::Kernel:
      case Opcode::Custom: return flatten_block(op, dying);
      case Opcode::Grad:
      case Opcode::Jvp:
      case Opcode::Map: bug("the reference executor met an unexpanded " + std::string(name_of(op.code)));
      case Opcode::Call:
        add({Kind::Call, &op, read(op.operands, dying), allocate(op.results), {callees_.at(op.attributes.name)}});
        return;
      default: add({Kind::Operate, &op, read(op.operands, dying), allocate(op.results)});
    }
  }

  void flatten_if(const Op& op, const Values& dying) {
    const std::vector<Slot> results = allocate(op.results);
    const std::uint32_t branch = add({Kind::Branch, &op, read(op.operands, {})});
    std::vector<std::uint32_t> exits;
    for (const Region& arm : op.regions) {
      code_.instructions[branch].targets.push_back(here());
      exits.push_back(add({Kind::Assign, &op, flatten(arm, dying), results}));
    }
    for (const std::uint32_t exit : exits) code_.instructions[exit].targets = {here()};
  }

  void flatten_block(const Op& op, Values dying) {
    const Region& region = op.regions[0];
    const std::vector<Slot> results = allocate(op.results);
    const std::vector<Slot> arguments = allocate(region.arguments);
    if (!arguments.empty()) add({Kind::Assign, &op, read(op.operands, {}), arguments});
    dying.insert(dying.end(), region.arguments.begin(), region.arguments.end());
    add({Kind::Assign, &op, flatten(region, dying), results});
    free_.insert(free_.end(), arguments.begin(), arguments.end());
  }

  // What the loop captures must last until it ends.
  void flatten_loop(const Op& op, Values dying) {
    const Region& region = op.regions[0];
    const Values captured = free_values(function_, region);
    const std::unordered_set<ValueId> lasting(captured.begin(), captured.end());
    Values passed = dying;
    std::erase_if(passed, [&](ValueId value) { return lasting.contains(value); });
    std::erase_if(dying, [&](ValueId value) { return !lasting.contains(value); });

    loops_.push_back({allocate(op.results)});
    const std::vector<Slot> carries = allocate(region.arguments);
    const std::uint32_t head = add({Kind::Assign, &op, read(op.operands, passed), carries}) + 1;
    add({Kind::Assign, &op, flatten(region, region.arguments), carries, {head}});
    code_.instructions[loops_.back().exit].targets = {here()};
    loops_.pop_back();
    free_.insert(free_.end(), carries.begin(), carries.end());
    drop(dying);
  }

  // Leaving the loop lets go of everything that the trip holds.
  void flatten_test(const Op& op, std::span<const Values> deaths_from_here) {
    Values held;
    for (const Values& dying : deaths_from_here)
      std::ranges::copy_if(dying, std::back_inserter(held), [&](ValueId value) { return slots_.contains(value); });
    add({Kind::Branch, &op, read(std::span(op.operands).first(1), {}), {}, {here() + 1, here() + 2}});
    const Values leaving(op.operands.begin() + 1, op.operands.end());
    std::vector<Input> inputs = read(leaving, held);
    const std::unordered_set<ValueId> passed(leaving.begin(), leaving.end());
    for (const ValueId value : held)
      if (!passed.contains(value)) inputs.push_back({Input::Mode::Move, slots_.at(value)});
    loops_.back().exit = add({Kind::Assign, &op, std::move(inputs), loops_.back().results});
    drop(deaths_from_here.front());
  }

  struct OpenLoop {
    std::vector<Slot> results;
    std::uint32_t exit;
  };

  const ir::Function& function_;
  const Callees& callees_;
  Code code_;
  std::unordered_map<ValueId, Slot> slots_;
  std::unordered_map<ValueId, std::uint32_t> literals_;
  std::vector<Slot> free_;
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
