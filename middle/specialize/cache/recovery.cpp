// Runs a specialization. A program writes nothing until it ends, so a call that fails can start again in a slower way
// that is exact. docs/architecture.md has the table of failures.
#include "middle/specialize/cache/attempts.h"
#include "middle/specialize/cache/bucket.h"
#include "middle/specialize/cache/donation.h"
#include "middle/specialize/trace/environment.h"

namespace msc::specialize {
namespace {

constexpr std::int64_t kForgivenMispredictions = 2;

void note_uncompiled(Bucket& bucket, const std::optional<py::Site>& site, std::string_view reason) {
  if (std::exchange(bucket.has_noted, true) || !tracing::environment->note) return;
  const std::string where = site ? fmt::format("{}:{}: ", site->file, site->line) : "";
  tracing::environment->note(fmt::format("{}this graph runs uncompiled, and so slowly, because {}", where, reason));
}

Value run_on_host(const Call& call) { return tracing::as_returned(perform_call(call.packed)); }

// Null if the entry took no speculation.
Bucket* count_misprediction(const Bucket& bucket, Entry& entry) {
  ++entry.mispredictions;
  if (Speculations allowed = bucket.allowed; !entry.cautious && back_off(allowed, entry.taken)) {
    entry.cautious = std::make_shared<Bucket>(Bucket{.history = bucket.history,
                                                     .allowed = allowed,
                                                     .budget = bucket.budget,
                                                     .guards_errors = bucket.guards_errors,
                                                     .is_exact = bucket.is_exact});
  }
  return entry.cautious.get();
}

Value after_misprediction(const Call& call, Bucket& bucket, Entry& entry, const py::Error& error) {
  if (Bucket* cautious = count_misprediction(bucket, entry)) return dispatch(call, *cautious);
  if (tracing::dialect() && !bucket.is_exact) {
    if (tracing::environment->strict) throw py::Error{error.exception};
    const std::vector<py::Site> chain = error.exception->call_chain();
    note_uncompiled(bucket, chain.empty() ? std::nullopt : std::optional(chain[0]), py::str(error.exception));
  }
  return run_on_host(call);
}

// The error may come only of a number that is unknown, and has skipped the call's writes and handlers.
Value after_error(const Call& call, Bucket& bucket, Entry& entry) {
  if (entry.may_run_long && !bucket.is_exact && !entry.exact) {
    entry.exact = std::make_shared<Bucket>(Bucket{
        .allowed = bucket.allowed, .budget = bucket.budget, .guards_errors = entry.has_side_effects, .is_exact = true});
    entry.exact->allowed.promote = false;
  }
  Value result = entry.exact ? dispatch(call, *entry.exact) : run_on_host(call);
  if (entry.taken.promote) count_misprediction(bucket, entry);
  return result;
}

// While it lives, the prints that a failed run has made do not appear again.
class SkippedPrints {
 public:
  SkippedPrints(std::int64_t pending, std::int64_t made) : pending_(pending) {
    py::interpreter.prints_to_skip = std::max(pending, made);
  }
  SkippedPrints(const SkippedPrints&) = delete;
  SkippedPrints& operator=(const SkippedPrints&) = delete;
  ~SkippedPrints() { py::interpreter.prints_to_skip = std::min(py::interpreter.prints_to_skip, pending_); }

 private:
  std::int64_t pending_;  // For a failed call further out.
};

Value run_program_of(Entry& entry, Binding& binding, EffectHost& host) {
  const ScopedValue host_code(py::interpreter.dialect, nullptr);
  const std::vector<ir::Tensor> results =
      entry.lends ? run_with_donations(*entry.program, binding.arguments, host, entry.result, binding.registers)
                  : run_program(*entry.program, binding.arguments, host);
  entry.lends = !entry.guard.written_arrays.empty();
  return materialize(entry.result, results, binding.registers);
}

}  // namespace

void refuse(const py::Escape& escape, std::string_view action) {
  const Value message = py::make_str(fmt::format("this graph cannot be {}, because {}", action, escape.reason));
  const Ref<py::Exception> exception = py::call(py::exception_class("RuntimeError"), {message}).as<py::Exception>();
  exception->places = escape.places;
  py::raise(exception);
}

Value run_uncompiled(const Call& call, Bucket& bucket, const py::Escape& escape) {
  if (tracing::dialect() && !bucket.is_exact) {
    if (tracing::environment->strict) refuse(escape);
    const auto place =
        std::ranges::find_if(escape.places, [](const py::Place& each) { return !each.source->is_library; });
    note_uncompiled(bucket, place == escape.places.end() ? std::nullopt : std::optional(place->site()), escape.reason);
  }
  return run_on_host(call);
}

Value run_entry(const Call& call, Bucket& bucket, Entry& entry, Binding& binding) {
  entry.last_use = bucket.last_use;
  const bool is_hopeless = entry.cautious && entry.mispredictions > kForgivenMispredictions + entry.runs / 2;
  if (!entry.program || is_hopeless) {
    binding = {};
    return is_hopeless ? dispatch(call, *entry.cautious) : run_uncompiled(call, bucket, entry.escape);
  }
  ++entry.runs;
  EffectHost host(entry.effects, binding.registers);
  const std::int64_t pending_prints = py::interpreter.prints_to_skip;
  py::Error error;
  try {
    return run_program_of(entry, binding, host);
  } catch (const py::Error& caught) {
    error = caught;
  }
  const EffectHost::Log& log = host.log;
  const bool has_mispredicted = log.has_mispredicted || (!log.has_raised && error.is("OverflowError"));
  // Host code would not find the NaN that --check-nan has found, and would hide that a device is full.
  const bool is_final = log.has_kept_writes || log.has_called || log.has_borrowed || error.is("KeyboardInterrupt") ||
                        (tracing::environment->checks_nan && error.is("FloatingPointError")) || error.is("MemoryError");
  if (is_final || !(has_mispredicted || entry.has_side_effects || entry.taken.promote))
    throw py::Error{error.exception};
  binding = {};
  const SkippedPrints skipped(pending_prints, log.prints);
  return has_mispredicted ? after_misprediction(call, bucket, entry, error) : after_error(call, bucket, entry);
}

}  // namespace msc::specialize
