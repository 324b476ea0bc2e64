// A TransformScope builds the region of one transformation, while the function that it transforms runs.
//
// When specializing, the function runs inside the region. What it returns beside its outputs, and what it writes to
// older objects, leave as *auxiliary* results, from which replay() makes the same writes outside:
//
//   def f(x):                 %count1, %dx = grad<1> %x0 (%x) {
//       self.count += x         %c = add %count0, %x
//       return x * x            %y = mul %x, %x
//   grad(f)(x0)                 yield %y, 1.0, %c      # the output, its seed, and one auxiliary result
//                             }                        # self.count now holds %count1
//
// In host code, and for a derivative that is asked for later, it runs *in place*: its operations go to the region
// around, and the transformation gets a copy of them.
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
    Gradient,     // grad
    Pullback,     // vjp
    Pushforward,  // linearize
    Tangent,      // jvp
    Map,          // vmap
    Custom,       // Either function of a custom gradient.
  };

  explicit TransformScope(Kind kind);
  TransformScope(const TransformScope&) = delete;
  TransformScope& operator=(const TransformScope&) = delete;
  ~TransformScope();

  // Whether the derivative is asked for later, by calling a linear map.
  static bool is_deferred(Kind kind) { return kind == Kind::Pullback || kind == Kind::Pushforward; }
  static std::vector<Kind> open();  // Of the current trace, innermost first.

  // Makes the heap what it would be if every open scope ended now, for an interrupt.
  static void write_back_all();

  // Each of these adds an argument to the region. They are called first in run().
  DataRef add_argument(const DataRef& operand);
  Value add_input(Array& input);   // Gives the array that the function gets in its place: a lane of it, under Map.
  void add_weight(Array& weight);  // The array itself holds the argument until the scope ends.

  // Everything that may raise is done in `body`.
  Value run(FunctionRef<Value()> body);
  // The older objects that are not as they were. Under Map, an input counts if its lane was written.
  std::vector<Ref<Object>> changed() const;

  // The region yields `yields`, and then the leaves of `aux` and of what was written.
  ir::Region close(ir::Values yields, const Value& aux);
  ir::Region discard(ir::Values yields);  // The same, with what was written forgotten.
  const Pattern& aux_pattern() const { return aux_pattern_; }
  // Given those leaves in the open region, writes again and gives `aux`.
  Value replay(std::span<const ValueId> leaves);

  ir::Values operands;  // For the transformation: one for each argument.

 private:
  // An array whose data, `outside`, the function sees as the region's argument, `inside`.
  struct Substitution {
    Ref<Array> original;
    Ref<Array> inner;  // The same array, for a weight.
    DataRef outside;
    DataRef inside;
  };

  void write_back() const;
  void leave();
  ir::Region leave_in_place();
  [[noreturn]] void give_up(Exits exits);

  Kind kind_;
  Trace& trace_ = *Trace::current();
  TransformScope* outer_ = std::exchange(trace_.transform, this);
  Specializer* specializer_ = py::staging ? &Specializer::current() : nullptr;
  bool is_in_place_ = !specializer_ || is_deferred(kind_);
  bool passes_exceptions_ = trace_.handlers > 0 && !is_in_place_ && (kind_ == Kind::Gradient || kind_ == Kind::Tangent);
  bool is_open_ = true;
  Scope scope_{};
  std::optional<Specializer::IsolatedRegion> isolated_;
  std::vector<Substitution> substitutions_;
  Pattern aux_pattern_;
  Value aux_;
  Value exception_;  // Where it passes them: the one that the function raised, or None.
};

}  // namespace msc::specialize
