// The object that calling a generator function gives.
#pragma once

#include "frontend/evaluator/tree.h"
#include "frontend/objects/iterators.h"

namespace msc::py {

class Generator : public WithFields<Generator, Iterator, 2> {
 public:
  struct Step {
    Value value;  // What it yielded or returned.
    bool finished;
  };

  static bool has_kind(Kind kind) { return kind == Kind::Generator; }
  explicit Generator(Value function = {}, Value frame = {});
  ~Generator() override;

  Value next() override;
  // Runs it to its next yield. The yield that it waits at gives `input`, or raises it.
  Step resume(const Value& input, bool throws);
  void close();

  // Push mode, for specializing: runs it to its end, with each yield calling `sink` in the caller's frame. The consumer
  // is then inside the generator's loops and branches, which may therefore be run-time ones.
  bool can_push() const;
  void push(FunctionRef<void(Value)> sink);

  Function& function() const { return *field(kFunction).as<Function>(); }
  bool is_running() const { return is_running_; }

 private:
  static constexpr std::size_t kFunction = 0;
  static constexpr std::size_t kFrame = 1;  // None while it runs, and once it has finished.

  Frame* waiting_frame() const;
  Value run(Frame& frame);

  bool is_running_ = false;
};

// What `raise value` raises: an exception, or a new instance of an exception class.
Ref<Exception> to_exception(const Value& value);

// What a StopIteration carries.
Value stop_value(const Error& stop);

}  // namespace msc::py
