// The tree that the evaluator walks. Each Code's syntax is compiled to it at the first call.
//
// While specializing, a branch arm or a loop body may run many times with the heap rolled back between, so whatever
// outlives one is kept in a frame slot, and never in a C++ variable.
#pragma once

#include <memory>
#include <unordered_map>

#include "frontend/objects/evaluator.h"
#include "frontend/objects/interpreter.h"
#include "support/stack_limit.h"

namespace msc::py {

using syntax::Node;
using Syntax = syntax::Kind;

inline constexpr int kNoSlot = -1;

// A bool, known or Unknown.
inline Value quick_truth(const Value& value) {
  if (value.is_bool() || value.is_int()) return Value::boolean(value.as_bool());
  return value.is_none() ? Value::boolean(false) : truth(value);
}

class TreeNode {
 public:
  explicit TreeNode(const Node& node) : node(&node) {}
  TreeNode(const TreeNode&) = delete;
  TreeNode& operator=(const TreeNode&) = delete;
  virtual ~TreeNode() = default;

  const Node* node;
};

class Expr : public TreeNode {
 public:
  using TreeNode::TreeNode;

  // Locals and constants, which most operands are, need no virtual call.
  [[gnu::always_inline]] Value eval(Frame& frame) const {
    const Value& ready = slot == kNoSlot ? constant : frame.slots[slot];
    if (ready.is_bound() && !ready.is(Kind::Choice)) return ready;
    return compute(frame);
  }
  // Its truth: a bool, known or Unknown.
  virtual Value test(Frame& frame) const;

  int slot = kNoSlot;  // Of a plain local.
  Value constant;

 private:
  virtual Value compute(Frame& frame) const = 0;
};
using ExprPtr = std::unique_ptr<const Expr>;

// What can be assigned to.
class Target : public TreeNode {
 public:
  using TreeNode::TreeNode;

  [[gnu::always_inline]] void store(Frame& frame, Value&& value) const {
    if (slot == kNoSlot) return assign(frame, std::move(value));
    frame.store(slot, std::move(value));
  }
  virtual void remove(Frame& frame) const { assign(frame, {}); }
  // Stores change(its value), evaluating its own operands once.
  virtual void update(Frame& frame, FunctionRef<Value(Value)> change) const;

  int slot = kNoSlot;  // Of a plain local.

 private:
  virtual void assign(Frame& frame, Value&& value) const = 0;
};
using TargetPtr = std::unique_ptr<const Target>;

// A generator's yields are numbered in order. These are the ones inside a statement or an expression.
struct Yields {
  int first = 0;
  int end = 0;

  bool any() const { return first != end; }
  // Whether the frame is on its way back to one of them.
  bool resuming(const Frame& frame) const;
};

class Stmt : public TreeNode {
 public:
  using TreeNode::TreeNode;

  virtual Flow run(Frame& frame) const = 0;
  bool resuming(const Frame& frame) const { return yields.resuming(frame); }

  Yields yields;
};
using StmtPtr = std::unique_ptr<Stmt>;

// Most nodes are closures over their children: `make_expr(node, [x = expression(...)](Frame& frame) { ... })`. Children
// must be compiled in the order in which they run, and captures are made in no set order, so only one may compile a
// child.
template <class Compute>
std::unique_ptr<Expr> make_expr(const Node& node, Compute compute) {
  struct Closure final : Expr {
    Closure(const Node& node, Compute&& body) : Expr(node), body(std::move(body)) {}
    Value compute(Frame& frame) const override { return body(frame); }
    mutable Compute body;
  };
  return std::make_unique<Closure>(node, std::move(compute));
}

// One that returns nothing ends in Flow::Next.
template <class Run>
StmtPtr make_stmt(const Node& node, Run run) {
  struct Closure final : Stmt {
    Closure(const Node& node, Run&& body) : Stmt(node), body(std::move(body)) {}
    Flow run(Frame& frame) const override {
      if constexpr (std::is_void_v<decltype(body(frame))>)
        return body(frame), Flow::Next;
      else
        return body(frame);
    }
    Run body;
  };
  return std::make_unique<Closure>(node, std::move(run));
}

// The plain locals that are never read again: after an `if`, a `break` or a `continue`, and at the head of a loop.
using DeadSlots = std::unordered_map<const Node*, std::vector<int>>;

struct Body {
  struct Capture {
    std::size_t index;  // Into Function::captures.
    int slot;
  };

  std::vector<Parameter> parameters;  // The slot of each is its index plus 1.
  std::size_t positional_count = 0;
  bool all_positional = true;
  std::vector<Capture> captures;

  std::vector<Name> slot_names{nullptr};
  std::vector<int> plain_locals;  // The slots of the function's own variables that are not Cells.
  StmtPtr statements;
  std::unique_ptr<DeadSlots> dead_slots;  // Found when it is first specialized.

  int resume_slot = kNoSlot;    // Holds the number of the yield at which a generator waits, and is otherwise unbound.
  bool guards_a_yield = false;  // A `try` or `with` encloses one.
  bool delegates_for_value = false;  // It uses the value of a `yield from`.
};

Body& compile(Code& code);
inline Body& body_of(Code& code) { return code.body ? *code.body : compile(code); }

inline bool is_resuming(const Frame& frame) { return frame.slots[frame.code->body->resume_slot].is_int(); }

inline bool Yields::resuming(const Frame& frame) const {
  if (!any()) return false;
  const Value& point = frame.slots[frame.code->body->resume_slot];
  return point.is_int() && point.as_int() >= first && point.as_int() < end;
}

// Unwinds to Frame::run from a yield that is deep inside an expression. Other yields end in Flow::Yield.
struct Suspension {};

// While specializing: unbinds the dead locals, so that they are neither joined nor carried.
void clear_dead_slots(Frame& frame, const Node& statement);

inline Flow branch(const Value& condition, FunctionRef<Flow(bool)> arm) {
  return condition.is_bool() ? arm(condition.as_bool()) : staging->branch(condition, arm);
}

// Room for a count of values that is known beforehand, on the native stack unless it is large.
template <std::size_t kInline>
class ValueBuffer {
 public:
  explicit ValueBuffer(std::size_t capacity) {
    if (capacity > kInline) [[unlikely]]
      first_ = last_ = static_cast<Value*>(::operator new(capacity * sizeof(Value)));
  }
  ValueBuffer(const ValueBuffer&) = delete;
  ValueBuffer& operator=(const ValueBuffer&) = delete;
  ~ValueBuffer() {
    std::destroy(first_, last_);
    if (first_ != reinterpret_cast<Value*>(inline_)) [[unlikely]]
      ::operator delete(first_);
  }

  void push(Value value) { new (last_++) Value(std::move(value)); }
  [[gnu::always_inline]] void push(const Expr& expression, Frame& frame) {
    new (last_) Value(expression.eval(frame));
    ++last_;
  }
  void pad_to(std::size_t size) {
    Value* const end = first_ + size;
    std::uninitialized_default_construct(last_, end);
    last_ = end;
  }
  Value* data() { return first_; }

 private:
  alignas(Value) std::byte inline_[kInline * sizeof(Value)];
  Value* first_ = reinterpret_cast<Value*>(inline_);
  Value* last_ = first_;
};

// Makes a frame the current one while it lives. Raises RecursionError and KeyboardInterrupt.
class Activation {
 public:
  explicit Activation(Frame& frame)
      : frame_(frame), depth_(frame.code->source->is_library ? interpreter.library_depth : interpreter.user_depth) {
    if (depth_ >= interpreter.recursion_limit || __builtin_frame_address(0) < stack_limit) [[unlikely]]
      check_limits(frame);
    poll_interrupt();
    ++depth_;
    frame.caller = std::exchange(interpreter.frame, &frame);
  }
  Activation(const Activation&) = delete;
  Activation& operator=(const Activation&) = delete;
  ~Activation() {
    --depth_;
    interpreter.frame = frame_.caller;
  }

 private:
  void check_limits(const Frame& frame) const;

  Frame& frame_;
  int& depth_;
};

}  // namespace msc::py
