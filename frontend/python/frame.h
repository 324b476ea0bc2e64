// A function's compiled form, and one activation of it.
#pragma once

#include <memory>

#include "frontend/python/staging.h"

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
  Body* body = nullptr;  // Made at the first call.
};

// Its fields are its slots: the locals, the Cells of those that closures share, the evaluator's temporaries (a loop's
// iterator among them) and the return value. Two frames of one Code have the same count.
class Frame : public Object {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Frame; }
  explicit Frame(Code& code);  // All slots are unbound.
  ~Frame() override;

  // Runs the body on the arguments in the slots. It ends in Return on every path, with a value in result().
  // Does not make this the current frame.
  Flow run();
  const Value& result() const;
  Name slot_name(std::size_t slot) const;  // For messages; null for a temporary.
  Place place() const { return {code->source, at->span, code->name}; }

  Ref<Object> blank() const override { return make<Frame>(*code); }

  Code* code;
  Frame* caller = nullptr;  // While it runs.
  const syntax::Node* at;   // What it is evaluating.
  Value* slots;

 private:
  void save(Contents& contents) const override;
  void load(Contents& contents) override;
};

// The innermost running frame. The evaluator sets it before Staging::call, and restores it after.
inline Frame* current_frame = nullptr;

}  // namespace msc::py
