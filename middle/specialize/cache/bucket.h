// What the cache keeps for one function. cache.cpp finds or makes an entry, and recovery.cpp runs it.
#pragma once

#include "middle/specialize/specializer.h"

namespace msc::specialize {

struct Bucket;

struct Entry {
  Guard guard;
  std::unique_ptr<ir::Program> program;  // Null if there is no specialization.
  Pattern result;
  Effects effects;
  py::Escape escape;
  Speculations taken{};
  bool has_side_effects = false;  // See Specialization.
  bool may_run_long = false;
  std::uint64_t last_use = 0;
  bool lends = false;  // Only once a run has shown that the program's allocations succeed.
  std::int64_t runs = 0;
  std::int64_t mispredictions = 0;
  std::shared_ptr<Bucket> cautious;  // For the calls that it mispredicts: specializations with one speculation fewer.
  std::shared_ptr<Bucket> exact;     // For those that raise: specializations that fail as Python would.
};

// The specializations of one function. The earlier ones are the more exact, so they are tried first.
struct Bucket {
  std::vector<std::shared_ptr<Entry>> entries;
  History history;
  Speculations allowed = Policy().allowed;
  Budget budget;
  bool guards_errors = false;
  bool is_exact = false;  // It serves only calls that have failed, so it need not compile.
  bool has_noted = false;
  std::int64_t hits = 0;
  std::int64_t misses = 0;
  std::uint64_t last_use = 0;
};

struct Call {
  Value packed;
  const Signature* signature;
};

Value dispatch(const Call& call, Bucket& bucket);

Value run_entry(const Call& call, Bucket& bucket, Entry& entry, Binding& binding);
Value run_uncompiled(const Call& call, Bucket& bucket, const py::Escape& escape);
[[noreturn]] void refuse(const py::Escape& escape, std::string_view action = "compiled");

}  // namespace msc::specialize
