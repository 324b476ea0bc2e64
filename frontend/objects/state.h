// Everything about running Python code that is not in an object: where the evaluator is, and which modes it is in.
// Caches, interned names and the allocator are kept by the files that use them.
#pragma once

#include <cstdint>

namespace msc::py {

class Frame;
class Staging;
class Value;
struct Dialect;

// The clock of the specializer's journal. Both are 0 in host code, where neither of an Object's barriers ever fires.
struct HeapClock {
  std::uint32_t epoch = 0;  // An object last saved before this is saved again when written.
  std::uint32_t start = 0;  // An object born before this is an input of the specialization.
};

struct InterpreterState {
  Staging* staging = nullptr;  // The specializer. Null in host code.
  HeapClock clock;
  const Dialect* dialect = nullptr;  // Null unless the program has asked for the running code to be compiled.

  Frame* frame = nullptr;          // The innermost one that is running.
  const Value* handled = nullptr;  // The exception that an `except` or `finally` block is handling.
  int user_depth = 0;              // The running frames of the user's code, and of the library's.
  int library_depth = 0;
  int recursion_limit = 1000;

  // When a compiled call fails and is run again, this many of its prints have already appeared.
  std::int64_t prints_to_skip = 0;

  // These say what the operation in progress is for.
  bool subscripts_for_store = false;  // It is the `a[i]` of `a[i][j] = v`, whose result must write through to `a`.
  bool reads_to_store = false;        // It only finds where a value goes, as `append` does, and shows nothing.
  bool hash_is_observed = false;      // The program sees the hash, and not only a dict or a set.
};

// There is one in a process. It is at a fixed address, since every call and every write to the heap reads it.
inline constinit InterpreterState interpreter;

// Shorthand for the field that most natives test.
inline constexpr Staging*& staging = interpreter.staging;

}  // namespace msc::py
