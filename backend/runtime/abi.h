// What compiled code and the runtime agree on. docs/backend.md describes the convention.
//
// Values cross calls as 8-byte words:
//   a tensor in registers   its elements, packed
//   any other tensor        its Buffer*, then its symbolic extents
//   a stack                 its Buffer*, then its length
// A Buffer* among the words carries one reference with it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "middle/tensor/tensor.h"

namespace msc::runtime {

using Word = std::int64_t;
using Status = std::int32_t;  // 0, or 1 once the context holds an exception.

std::size_t word_count(const ir::Type* type);

// Compiled code's handle on storage. A run's handles all belong to its context, so one that fails has nothing to
// unwind: the context frees what is left.
struct Buffer {
  std::int64_t references;
  void* data;

  // A tape holds records, each of which begins with its Buffer* words. A stack is a prefix of one.
  std::int64_t records;
  std::int64_t record_capacity;
  std::int32_t record_words;
  std::int32_t record_buffers;

  ir::Storage* storage;  // One reference.
  Buffer* next;          // In a list of those that are free, or being freed.
};

// The part of a run's state that compiled code reads.
struct Context {
  const std::int32_t* interrupt;
  Buffer* const* constants;  // The first is empty: every undef stack.
  const void* stack_limit;
  std::int64_t* profile_position;
};

inline constexpr std::int64_t kMaxCallDepth = 1'000'000;

// Reads its arguments from `words`, and leaves its results there.
using CompiledFunction = Status (*)(Context*, Word* words, std::int64_t depth);

// Runs its loops with one axis limited to begin..end-1.
using CompiledKernel = void (*)(const Word* arguments, std::int64_t begin, std::int64_t end, std::int64_t chunk);

// The routines that compiled code calls. `site` indexes Image::sites. Those that return a Buffer* return null on
// failure, and take over the reference to any that they are given unless they say otherwise.
Buffer* allocate(Context* context, std::int64_t site, std::uint64_t bytes) noexcept;
void release(Context* context, Buffer* buffer) noexcept;
// A buffer with the same first `bytes` bytes, which nothing else refers to.
Buffer* make_unique(Context* context, std::int64_t site, Buffer* buffer, std::uint64_t bytes) noexcept;
// A second reference to the borrowed `dying` if there is only one, else a new buffer.
Buffer* reuse(Context* context, std::int64_t site, Buffer* dying, std::uint64_t bytes) noexcept;

// A tape of the first `length` records, with room for another.
Buffer* make_room(Context* context, std::int64_t site, Buffer* tape, std::int64_t length, std::int64_t record_words,
                  std::int64_t record_buffers) noexcept;
// Gives the caller a reference to each buffer in the last of the borrowed tape's first `length` records.
void pop_record(Buffer* tape, std::int64_t length) noexcept;
// A tape of the same `length` records, in the type of the site's result where they had that of its operand.
Buffer* widen_stack(Context* context, std::int64_t site, Buffer* tape, std::int64_t length) noexcept;

// Runs the site's primitive on the typed loops, or has the host perform its effect. Results replace the operands.
Status perform(Context* context, std::int64_t site, Word* words) noexcept;
// Raises what the site's primitive raises for these operands: the value of each int64 scalar, the extents of others.
void trap(Context* context, std::int64_t site, const Word* words) noexcept;
// Tells a host that is an ir::Donor that the program can no longer fail.
void commit(Context* context) noexcept;
// Raises KeyboardInterrupt if one is pending, else RecursionError if `too_deep`.
Status poll_interrupt(Context* context, std::int64_t site, std::int64_t too_deep) noexcept;

// Null unless the name is "msc_" and that of a routine here, in launch.h or in product.h.
const void* find_routine(std::string_view name);

}  // namespace msc::runtime
