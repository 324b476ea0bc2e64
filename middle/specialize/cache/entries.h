// What the cache keeps for one function. cache.cpp finds or makes an entry, and recovery.cpp runs it.
#pragma once

#include "middle/specialize/specializer.h"

namespace msc::specialize {

struct FunctionCache;

// A specialization, whose module has become `program`. An entry with no program remembers that calls which pass its
// guard cannot be compiled, and why, so that they do not try again.
struct Entry : Specialization {
  std::unique_ptr<ir::Program> program;
  py::Escape escape;
  Speculations taken{};
  bool may_run_long = false;  // It has a loop or a call, so running it again as host code could be very slow.
  bool donates = false;       // Only once a run has shown that the program's allocations succeed.
  std::uint64_t last_use = 0;
  std::int64_t runs = 0;
  std::int64_t mispredictions = 0;

  // Where its failed calls go. Each is made when the first of them does.
  std::shared_ptr<FunctionCache> less_speculative;  // Specializations with one speculation fewer.
  std::shared_ptr<FunctionCache> retry;             // Specializations that fail exactly as Python would.
};

struct FunctionCache {
  std::vector<std::shared_ptr<Entry>> entries;  // The earlier ones leave less to run time, so they are tried first.

  // What its next specialization starts from. See Policy.
  History history;
  Speculations allowed = Policy().allowed;
  Budget budget;
  bool guards_errors = false;

  bool is_retry = false;   // It serves only calls that are about to raise, so it is no fault if it cannot compile.
  bool has_noted = false;  // The user has been told that the function runs uncompiled.
  std::int64_t hits = 0;
  std::int64_t misses = 0;                // Since the last one that added to `codes`.
  std::unordered_set<const void*> codes;  // Of the functions that the guards have named.
  std::uint64_t last_use = 0;
};

struct Call {
  Value packed;  // By pack_call().
  const Signature* signature;
};

// Runs the call by an entry whose guard holds, which it makes if there is none.
Value dispatch(const Call& call, FunctionCache& cache);

Value run_entry(const Call& call, FunctionCache& cache, Entry& entry, Binding& binding);
Value run_uncompiled(const Call& call, FunctionCache& cache, const py::Escape& escape);

// Raises a RuntimeError at the escape's line, which says why the function cannot be compiled or exported.
[[noreturn]] void raise_escape(const py::Escape& escape, std::string_view action = "compiled");

}  // namespace msc::specialize
