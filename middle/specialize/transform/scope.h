// The region of one transformation, while the function that it transforms runs.
//
// When specializing, the function runs inside the region, and what it leaves behind comes out as auxiliary results.
// In host code it runs in place, on concrete tensors, and the region is a copy of the operations that it recorded.
#pragma once

#include "middle/specialize/specializer.h"

namespace msc::specialize {

// Makes sure that there is a trace while it lives: the one that is open, or else a new recording.
class EnsureTrace {
 public:
  EnsureTrace() {
    if (!Trace::current()) recording_.emplace(Trace::Mode::Recorded);
  }

 private:
  std::optional<Trace> recording_;
};

// Appends a transformation to the trace. A recording also computes its results, with the reference executor.
ir::Values append_transform(Opcode code, ir::Values operands, std::span<const ir::Type* const> types,
                            ir::Attributes attributes, ir::Region region);

class TransformScope {
 public:
  enum class Kind : std::uint8_t {
    Gradient,
    Pullback,  // These two are always in place, since their derivatives are asked for later.
    Pushforward,
    Tangent,
    Map,
    Custom,
  };

  explicit TransformScope(Kind kind);
  TransformScope(const TransformScope&) = delete;
  TransformScope& operator=(const TransformScope&) = delete;
  ~TransformScope();

  static bool is_deferred(Kind kind) { return kind == Kind::Pullback || kind == Kind::Pushforward; }
  static std::vector<Kind> open();  // Of the current trace, innermost first.

  // Makes the heap what it would be if every open scope ended now.
  static void untie_all();

  // Each of these adds an argument to the region. They are called first in run().
  DataRef argument(const DataRef& operand);
  Value stand_in(Array& input);  // For a lane of it, under Map.
  void vary(Array& weight);

  // Everything that may raise is done in `body`.
  Value run(FunctionRef<Value()> body);
  bool has_written() const;  // To any object that is older.

  // The region yields `yields`, and then the leaves of `aux` and of what was written.
  ir::Region close(ir::Values yields, const Value& aux);
  ir::Region discard(ir::Values yields);  // The same, with what was written forgotten.
  const Pattern& aux_pattern() const { return aux_pattern_; }
  // Given those leaves in the open region, writes again and gives `aux`.
  Value replay(std::span<const ValueId> leaves);

  ir::Values operands;

 private:
  struct Tie {
    Ref<Array> original;
    Ref<Array> inner;  // The same array, for a weight.
    DataRef outside;
    DataRef inside;
  };

  void untie() const;
  void leave();
  ir::Region leave_in_place();
  [[noreturn]] void abandon(Exits exits);

  Kind kind_;
  Trace& trace_ = *Trace::current();
  TransformScope* outer_ = std::exchange(trace_.transform, this);
  Specializer* specializer_ = py::staging ? &Specializer::current() : nullptr;
  bool is_in_place_ = !specializer_ || is_deferred(kind_);
  bool passes_exceptions_ = trace_.handlers > 0 && !is_in_place_ && (kind_ == Kind::Gradient || kind_ == Kind::Tangent);
  bool is_open_ = true;
  Scope scope_{};
  std::optional<Specializer::IsolatedRegion> isolated_;
  std::vector<Tie> ties_;
  Pattern aux_pattern_;
  Value aux_;
  Value exception_;  // Where it passes them: the one that the function raised, or None.
};

}  // namespace msc::specialize
