#include "backend/interpret/interpret.h"

#include <algorithm>
#include <unordered_map>

#include "middle/bufferize/conventions.h"
#include "middle/ir/walk.h"
#include "middle/ops/draw.h"
#include "middle/ops/primitive.h"
#include "support/bug.h"
#include "support/interrupt.h"

namespace msc::interpret {
namespace {

using ir::Opcode;
using ir::Tensor;
using ir::ValueId;

constexpr std::size_t kDeepestRecursion = 1'000'000;
constexpr std::size_t kMostSavedBytes = std::size_t{1} << 30;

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

// One run. Each counted value of the IR is one C++ reference: a use that borrows it copies it, and a use that consumes
// it moves it, so that a primitive can write in place. Regions and calls nest on the heap, and not on the C++ stack.
class Machine {
 public:
  Machine(const ir::Module& module, bool has_polls, ir::Host& host)
      : module_(module), has_polls_(has_polls), host_(host) {}

  void run(std::span<Tensor> arguments, std::vector<Tensor>& results) {
    for (Tensor& argument : arguments) passing_.push_back({std::move(argument)});
    call(module_.entry(), nullptr);
    while (!regions_.empty()) {
      OpenRegion& open = regions_.back();
      if (open.next == open.region->ops.size()) {
        finish_region();
        continue;
      }
      const ir::Op& op = (*current_->function)[open.region->ops[open.next++]];
      try {
        execute(op);
      } catch (ir::OpError& error) {
        if (!error.location) error.location = op.location;
        throw;
      }
    }
    for (Value& result : passing_) results.push_back(std::move(result.tensor));
  }

 private:
  // All the calls of a function share one set of variables. A recursive call saves those that hold a value, which are
  // few, so a deep recursion stays small.
  struct Variables {
    const ir::Function* function;
    std::vector<Value> values;
    std::size_t open_calls = 0;
  };

  struct OpenCall {
    Variables* caller;
    std::size_t first_saved;
  };

  struct OpenRegion {
    const ir::Region* region;
    const ir::Op* owner;  // The If, the Loop or the Call that entered it; null for the entry's body.
    std::size_t next = 0;
  };

  Value& variable(ValueId value) { return current_->values[static_cast<std::size_t>(value)]; }

  Value read(ValueId value, bool consumes) {
    const ir::ValueInfo& info = (*current_->function)[value];
    if (info.kind == ir::ValueInfo::Kind::Constant) return {info.constant};
    if (info.kind == ir::ValueInfo::Kind::Undef) return undefined(info.type);
    return consumes ? std::move(variable(value)) : variable(value);
  }

  void pass(std::span<const ValueId> values) {
    for (const ValueId value : values) passing_.push_back(read(value, true));
  }

  void receive(const ir::Values& values) {
    for (std::size_t i = 0; i < values.size(); ++i) variable(values[i]) = std::move(passing_[i]);
    passing_.clear();
  }

  void enter(const ir::Region& region, const ir::Op* owner) {
    regions_.push_back({&region, owner});
    receive(region.arguments);
  }

  // The values that are passing become the results of the innermost region's owner.
  void leave() {
    const ir::Op* owner = regions_.back().owner;
    regions_.pop_back();
    if (owner) receive(owner->results);
  }

  void finish_region() {
    OpenRegion& open = regions_.back();
    pass(open.region->yields);
    if (open.owner && open.owner->code == Opcode::Loop) {
      open.next = 0;
      return receive(open.region->arguments);
    }
    if (open.owner && open.owner->code == Opcode::Call) return_to_caller();
    leave();
  }

  void call(const ir::Function& callee, const ir::Op* op) {
    if (calls_.size() > kDeepestRecursion || saved_.size() * sizeof(saved_[0]) > kMostSavedBytes)
      throw ir::OpError{"RecursionError", "maximum recursion depth exceeded"};
    calls_.push_back({current_, saved_.size()});
    current_ = &variables_.try_emplace(&callee, Variables{&callee}).first->second;
    current_->values.resize(callee.values.size());
    if (current_->open_calls++ > 0) {
      for (Value& value : current_->values)
        if (value.tensor || value.top) saved_.emplace_back(&value, std::move(value));
    }
    enter(callee.body, op);
  }

  void return_to_caller() {
    for (; saved_.size() > calls_.back().first_saved; saved_.pop_back())
      *saved_.back().first = std::move(saved_.back().second);
    --std::exchange(current_, calls_.back().caller)->open_calls;
    calls_.pop_back();
  }

  void poll_interrupt() const {
    if (!has_polls_ && take_interrupt()) throw ir::OpError{"KeyboardInterrupt", ""};
  }

  std::size_t tag_of(const ir::Op& op) { return read(op.operands[0], false).tensor.int_at(0); }

  void execute(const ir::Op& op) {
    switch (op.code) {
      case Opcode::If: return enter(op.regions[std::min(tag_of(op), op.regions.size() - 1)], &op);
      case Opcode::Loop: pass(op.operands); return enter(op.regions[0], &op);
      case Opcode::Test:
        poll_interrupt();
        if (tag_of(op) != 0) return;
        pass(std::span(op.operands).subspan(1));
        return leave();
      case Opcode::Call:
        poll_interrupt();
        pass(op.operands);
        return call(*module_.find(op.attributes.name), &op);
      case Opcode::Retain: variable(op.results[0]) = read(op.operands[0], false); return;
      case Opcode::Release:
        for (const ValueId value : op.operands) variable(value) = {};
        return;
      case Opcode::Push: return push(op);
      case Opcode::Pop: return pop(op);
      default: return operate(op);
    }
  }

  // A tensor primitive, a draw or an effect.
  void operate(const ir::Op& op) {
    if (!op.regions.empty()) bug("the reference executor met an unexpanded " + std::string(name_of(op.code)));
    for (std::size_t i = 0; i < op.operands.size(); ++i)
      operands_.push_back(read(op.operands[i], bufferize::consumes(op, i)).tensor);
    if (primitive(op.code).is_tensor_primitive()) {
      variable(op.results[0]).tensor = evaluate(op.code, operands_, op.attributes);
    } else if (op.code == Opcode::Draw) {
      for (Tensor& result : evaluate_draw(operands_, op.attributes)) passing_.push_back({std::move(result)});
      receive(op.results);
    } else if (op.code != Opcode::Check || operands_[0].int_at(0) == 0) {
      const std::span<const Tensor> shown = std::span(operands_).subspan(op.code == Opcode::Check ? 1 : 0);
      for (Tensor& result : host_.perform(op.code, op.attributes, op.location, shown))
        passing_.push_back({std::move(result)});
      receive(op.results);
    }
    operands_.clear();
  }

  void push(const ir::Op& op) {
    variable(op.results[0]).top =
        std::make_shared<Value::Cell>(read(op.operands[1], true), read(op.operands[0], true).top);
  }

  void pop(const ir::Op& op) {
    const std::shared_ptr<Value::Cell> top = read(op.operands[0], true).top;
    variable(op.results[0]).top = top ? top->below : nullptr;
    variable(op.results[1]) = top ? top->element : undefined(current_->function->type_of(op.results[1]));
  }

  const ir::Module& module_;
  bool has_polls_;
  ir::Host& host_;
  std::unordered_map<const ir::Function*, Variables> variables_;
  Variables* current_ = nullptr;
  std::vector<OpenCall> calls_;
  std::vector<OpenRegion> regions_;
  std::deque<std::pair<Value*, Value>> saved_;  // The values of suspended calls, each with its variable.
  std::vector<Value> passing_;                  // On their way into or out of a region.
  std::vector<Tensor> operands_;
};

class InterpretedProgram final : public ir::Program {
 public:
  explicit InterpretedProgram(ir::Module module) : module_(std::move(module)) {}

  void run(std::span<Tensor> arguments, std::vector<Tensor>& results, ir::Host& host) override {
    Machine(module_, has_polls_, host).run(arguments, results);
  }

 private:
  ir::Module module_;
  bool has_polls_ = ir::has_polls(module_);
};

}  // namespace

std::unique_ptr<ir::Program> load(ir::Module module) { return std::make_unique<InterpretedProgram>(std::move(module)); }

}  // namespace msc::interpret
