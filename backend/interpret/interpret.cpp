#include "backend/interpret/interpret.h"

#include <algorithm>

#include "backend/interpret/code.h"
#include "middle/bufferize/conventions.h"
#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"
#include "support/interrupt.h"

namespace msc::interpret {
namespace {

using ir::Opcode;
using ir::Tensor;
using Kind = Instruction::Kind;

constexpr std::size_t kDeepestRecursion = 1'000'000;
constexpr std::size_t kLargestFrames = std::size_t{1} << 30;  // In bytes, all together.

// A tensor, or a stack: a list whose cells are shared.
struct Value {
  struct Cell;

  Tensor tensor;
  std::shared_ptr<Cell> top;
};

struct Value::Cell {
  Cell(Value element, std::shared_ptr<Cell> below) : element(std::move(element)), below(std::move(below)) {}
  Cell(const Cell&) = delete;
  Cell& operator=(const Cell&) = delete;

  // By a loop, because a tape is far deeper than the call stack.
  ~Cell() {
    while (below.use_count() == 1) below = std::move(below->below);
  }

  Value element;
  std::shared_ptr<Cell> below;
};

Value undefined(const ir::Type* type) {
  if (!type->is_tensor()) return {};
  return {bufferize::undef_tensor(type)};
}

// One run. Calls use its own frames and not the C++ stack.
class Machine {
 public:
  Machine(const ir::Module& module, const std::vector<Code>& code, bool has_polls, ir::Host& host)
      : module_(module), code_(code), has_polls_(has_polls), host_(host) {}

  void run(std::span<Tensor> arguments, std::vector<Tensor>& results) {
    for (Tensor& argument : arguments) values_.push_back({std::move(argument)});
    enter(0);
    while (!frames_.empty()) {
      const Instruction& instruction = code().instructions[frames_.back().next++];
      try {
        step(instruction);
      } catch (ir::OpError& error) {
        if (!error.location && instruction.op) error.location = instruction.op->location;
        throw;
      }
    }
    for (Value& result : values_) results.push_back(std::move(result.tensor));
  }

 private:
  struct Frame {
    std::uint32_t function;
    std::uint32_t next;
    std::size_t base;
  };

  const Code& code() const { return code_[frames_.back().function]; }
  Value& slot(Slot index) { return slots_[frames_.back().base + index]; }

  void poll_interrupt() const {
    if (!has_polls_ && take_interrupt()) throw ir::OpError{"KeyboardInterrupt", ""};
  }

  Value take(Input input) {
    if (input.mode == Input::Mode::Copy) return slot(input.index);
    if (input.mode == Input::Mode::Move) return std::move(slot(input.index));
    const ir::ValueInfo& literal = *code().literals[input.index];
    return literal.constant ? Value{literal.constant} : undefined(literal.type);
  }

  void take_inputs(const Instruction& instruction) {
    for (const Input input : instruction.inputs) values_.push_back(take(input));
  }

  void put_outputs(const Instruction& instruction) {
    for (std::size_t i = 0; i < instruction.outputs.size(); ++i) slot(instruction.outputs[i]) = std::move(values_[i]);
    values_.clear();
  }

  void enter(std::uint32_t function) {
    const std::size_t base = slots_.size();
    if (frames_.size() > kDeepestRecursion || base * sizeof(Value) > kLargestFrames)
      throw ir::OpError{"RecursionError", "maximum recursion depth exceeded"};
    frames_.push_back({function, 0, base});
    slots_.resize(base + code().slot_count);
    std::ranges::move(values_, slots_.begin() + static_cast<std::ptrdiff_t>(base));
    values_.clear();
  }

  void step(const Instruction& instruction) {
    switch (instruction.kind) {
      case Kind::Operate: return operate(instruction);
      case Kind::Assign:
        take_inputs(instruction);
        put_outputs(instruction);
        if (!instruction.targets.empty()) frames_.back().next = instruction.targets[0];
        return;
      case Kind::Branch: {
        poll_interrupt();
        const std::size_t tag = take(instruction.inputs[0]).tensor.int_at(0);
        frames_.back().next = instruction.targets[std::min(tag, instruction.targets.size() - 1)];
        return;
      }
      case Kind::Call:
        poll_interrupt();
        take_inputs(instruction);
        return enter(instruction.targets[0]);
      case Kind::Return:
        take_inputs(instruction);
        slots_.resize(frames_.back().base);
        frames_.pop_back();
        if (!frames_.empty()) put_outputs(code().instructions[frames_.back().next - 1]);
    }
  }

  void operate(const Instruction& instruction) {
    const ir::Op& op = *instruction.op;
    if (op.code == Opcode::Push || op.code == Opcode::Pop) {
      take_inputs(instruction);
      op.code == Opcode::Push ? push() : pop(op);
      return put_outputs(instruction);
    }
    for (const Input input : instruction.inputs) tensors_.push_back(take(input).tensor);
    if (primitive(op.code).is_tensor_primitive()) {
      slot(instruction.outputs[0]).tensor = evaluate(op.code, tensors_, op.attributes);
    } else if (op.code != Opcode::Check || tensors_[0].int_at(0) == 0) {
      const std::span<const Tensor> operands = std::span(tensors_).subspan(op.code == Opcode::Check ? 1 : 0);
      for (Tensor& result : host_.perform(op.code, op.attributes, op.location, operands))
        values_.push_back({std::move(result)});
      put_outputs(instruction);
    }
    tensors_.clear();
  }

  void push() { values_[0].top = std::make_shared<Value::Cell>(std::move(values_[1]), std::move(values_[0].top)); }

  void pop(const ir::Op& op) {
    const std::shared_ptr<Value::Cell> top = std::move(values_[0].top);
    if (!top) return values_.push_back(undefined(module_.functions[frames_.back().function].type_of(op.results[1])));
    values_[0].top = top->below;
    values_.push_back(top->element);
  }

  const ir::Module& module_;
  const std::vector<Code>& code_;
  bool has_polls_;
  ir::Host& host_;
  std::vector<Frame> frames_;
  std::vector<Value> slots_;
  std::vector<Value> values_;    // In passage between instructions' slots.
  std::vector<Tensor> tensors_;  // The operands of a primitive.
};

class InterpretedProgram final : public ir::Program {
 public:
  explicit InterpretedProgram(ir::Module module) : module_(std::move(module)), code_(flatten(module_)) {}

  void run(std::span<Tensor> arguments, std::vector<Tensor>& results, ir::Host& host) override {
    Machine(module_, code_, has_polls_, host).run(arguments, results);
  }

 private:
  ir::Module module_;
  std::vector<Code> code_;
  bool has_polls_ = ir::has_polls(module_);
};

}  // namespace

std::unique_ptr<ir::Program> load(ir::Module module) { return std::make_unique<InterpretedProgram>(std::move(module)); }

}  // namespace msc::interpret
