// The evaluator's interface to the specializer, which middle/specialize implements. To *stage* an operation is to leave
// it to run time. While `staging` is null the evaluator runs *host code*, and nothing here is called.
//
// Three kinds of value exist only while specializing:
//   Unknown   a bool, int or float, by its class, whose value comes at run time;
//   Choice    one of several values that could not be joined, picked at run time;
//   Deferred  a str that the host computes at run time.
#pragma once

#include "frontend/objects/protocol.h"
#include "support/scoped_value.h"

namespace msc::py {

class Iterator;

// How a statement ended. A return value is in its frame.
enum class Flow : std::uint8_t {
  Next,
  Break,
  Continue,
  Return,
  Yield,
  Raise,  // Seen only by Staging::intercept; elsewhere an exception is a C++ exception.
};

// Thrown when specializing cannot go on, because the program needs a run-time value now or touches the outside world.
// The specializer backs off: it unrolls, stops treating a number as unknown, or runs the call as host code.
struct Escape {
  std::string reason;
  std::vector<Place> places;
};
[[noreturn]] void escape(std::string reason);

struct Loop {
  const void* site;  // Identifies the statement.
  FunctionRef<Value()> test;
  FunctionRef<Flow()> body;
  Iterator* counted;  // Of a `for` whose iterator knows what remains; else null.
  bool can_roll;      // Whether it may become a loop of the IR. If not, it is unrolled.
};

// When paths through a run-time branch end differently, the evaluator goes on along one of them, and the others
// wait. They rejoin in the construct that they leave: call(), loop() or intercept().
class Staging {
 public:
  virtual ~Staging() = default;

  // The barriers of value.h, for an object that the clock says is old enough to matter.
  virtual void will_write(Object& object) = 0;
  virtual void did_read(Object& object, Name attribute) = 0;

  // Runs both arms under an Unknown bool.
  virtual Flow branch(const Value& condition, FunctionRef<Flow(bool)> arm) = 0;
  // Uses each alternative of a Choice, and joins the results.
  virtual Value split(const Value& choice, FunctionRef<Value(const Value&)> use) = 0;
  // The same for a statement.
  virtual Flow split_flow(const Value& choice, FunctionRef<Flow(const Value&)> use) = 0;
  // A variable's value, without any Unbound alternative: that path calls `raise_unbound`, which does not return.
  virtual Value bound(const Value& choice, FunctionRef<void()> raise_unbound) = 0;
  // items[index] for an Unknown index, which is in range.
  virtual Value pick(const Value& index, std::span<const Value> items) = 0;
  // Runs all of the trips. Ends in Return or Yield if the body does, and else in Next, also after a `break`.
  virtual Flow loop(const Loop& loop) = 0;
  // Runs a frame whose arguments are bound, and which is the innermost one by now.
  virtual Value call(Function& function, Frame& frame) = 0;
  // Runs `body`, and then `after` on each way that it ends, with the exception if that is Raise. Ctrl-C is one of the
  // ways only if `after` would do more with it than pass it on.
  virtual Flow intercept(FunctionRef<Flow()> body, FunctionRef<Flow(Flow, const Value&)> after,
                         bool handles_interrupt) = 0;
  // Changes whenever the evaluator passes into run-time control flow.
  virtual std::size_t depth() const = 0;

  // On numbers, at least one of them Unknown. Given a Choice, `binary` and `compare` give nothing if it must be split.
  virtual Value unary(UnaryOp op, const Value& operand) = 0;
  virtual Value binary(BinaryOp op, const Value& left, const Value& right) = 0;
  // `is` may come with any two objects, since a join can leave it to run time whether they are one.
  virtual Value compare(CompareOp op, const Value& left, const Value& right) = 0;
  // By name: "bool", "int", "float", "not", "abs", "round" (of one argument), "min", "max" (of two), or a function of
  // the math module. One that has no primitive comes from the module _numbers.
  virtual Value numeric(std::string_view function, std::span<const Value> operands) = 0;

  // See protocol.h.
  virtual Value text_call(const Value& function, const Args& args) = 0;
  // Makes this call of `print` happen at run time, in order, with the run-time values of its arguments.
  virtual void print(const Value& print, const Args& args) = 0;
};

// Whether this print is one of those that a failed run has already made.
inline bool skips_print() { return interpreter.prints_to_skip > 0 && interpreter.prints_to_skip-- > 0; }

// A native that touches the outside world (a file, the clock, a random generator) calls this first.
inline void require_host(std::string_view what) {
  if (staging) escape(std::string(what));
}

// While it lives, code runs on the host, outside the journal and in no dialect: for imports and postponed definitions.
class Unstaged {
  ScopedValue<Staging*> staging_{staging, nullptr};
  ScopedValue<HeapClock> clock_{interpreter.clock, {}};
  ScopedValue<const Dialect*> dialect_{interpreter.dialect, nullptr};
};

}  // namespace msc::py
