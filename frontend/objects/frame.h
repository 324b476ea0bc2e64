// A function's code, and one activation of it. To this layer a frame is an object with slots; frontend/evaluator says
// what they hold, and so defines the methods of Frame.
#pragma once

#include <memory>

#include "frontend/objects/staging.h"

namespace msc::py {

struct Body;  // The evaluator's own: parameters, scopes and the tree that it walks.

// One `def`, lambda, generator expression or module body. It lives until exit.
struct Code {
  Name name;
  Name qualified_name;
  const syntax::Source* source;
  const syntax::Node* node;
  Module* module;
  bool is_generator = false;
  Body* body = nullptr;          // Made at the first call.
  std::vector<Name> free_names;  // Of the closure's Cells, which end Function::captures.
};

// Its fields are its slots: the locals, the Cells of those that closures share, the evaluator's temporaries (a loop's
// iterator among them) and the return value. Two frames of one Code have the same count.
class Frame : public Object {
 public:
  static constexpr int kResult = 0;  // The parameters come next.

  static bool has_kind(Kind kind) { return kind == Kind::Frame; }
  explicit Frame(Code& code);  // All slots are unbound.
  // On the native stack, for a host call. The slots are the caller's.
  Frame(Code& code, Value* storage) : Object(Kind::Frame, nullptr), code(&code), at(code.node), slots(storage) {
    retain();
  }

  // Runs the body on the arguments in the slots. It ends in Return on every path, with a value in result().
  // Does not make this the current frame.
  Flow run();
  const Value& result() const { return slots[kResult]; }
  Name slot_name(std::size_t slot) const;  // For messages; null for a temporary.
  Place place() const { return {code->source, at->span, code->name}; }

  void store(int slot, Value value) {
    will_write();
    slots[slot] = std::move(value);
  }
  void clear(int slot) {
    if (slots[slot].is_bound()) store(slot, {});
  }
  void clear_variables();  // Every slot but the result.

  Ref<Object> blank() const override;

  Code* code;
  Frame* caller = nullptr;  // While it runs.
  const syntax::Node* at;   // What it is evaluating.
  Value* slots;

  // These describe one resumption of a generator, and do not change during it.
  const FunctionRef<void(Value)>* sink = nullptr;  // Unless null, a yield calls this instead of suspending.
  std::size_t resumed_depth = 0;                   // Staging::depth() at its start.
  bool resumed_to_throw = false;                   // result() holds an exception to raise, not a value sent.

 private:
  Flow run_generator();
  void save(Contents& contents) const override;
  void load(Contents& contents) override;

  std::unique_ptr<Value[]> storage_;
};

// The module of the innermost running frame, for globals().
Module& current_module();

// Raises RecursionError if the native stack is nearly used up. For any C++ recursion that data can make deep.
void check_native_stack();

}  // namespace msc::py
