// Runs an entry of the cache, and recovers if that fails. A program writes nothing to the heap until it ends, so a
// failed call can start again in a slower way:
//
//   a misprediction, such as an int that overflows      with one speculation fewer, and at last as host code
//   an error that skipped writes or handlers, or that   as host code; if that may take long, by a specialization in
//   may come only of a number being unknown             which every error is an exit that carries the writes
//   any other error, or one after what cannot be undone it is raised as it is
#include "frontend/objects/natives.h"
#include "middle/specialize/cache/attempts.h"
#include "middle/specialize/cache/donation.h"
#include "middle/specialize/cache/entries.h"
#include "middle/specialize/trace/environment.h"

namespace msc::specialize {
namespace {

constexpr std::int64_t kForgivenMispredictions = 2;

// Whether the user expects this call to be compiled.
bool is_promised(const FunctionCache& cache) { return tracing::dialect() && !cache.is_retry; }

bool is_strict() { return tracing::environment->strict || tracing::dialect()->is_strict; }

void note_uncompiled(FunctionCache& cache, const std::optional<py::Site>& site, std::string_view reason) {
  if (std::exchange(cache.has_noted, true)) return;
  if (const Value& warn = tracing::dialect()->warn; warn.is_bound()) {
    py::call(warn, {py::make_str(site ? site->file : ""), Value::integer(site ? site->line : 0),
                    py::make_str(std::string(reason))});
    return;
  }
  const std::string where = site ? fmt::format("{}:{}: ", site->file, site->line) : "";
  tracing::environment->note(fmt::format("{}this graph runs uncompiled, and so slowly, because {}", where, reason));
}

Value run_on_host(const Call& call) { return tracing::as_returned(perform_call(call.packed)); }

// Gives the cache for the calls that the entry mispredicts. Null if it took no speculation.
FunctionCache* count_misprediction(const FunctionCache& cache, Entry& entry, bool suspects_labels = false) {
  ++entry.mispredictions;
  Speculations allowed = cache.allowed;
  Speculations suspects = entry.taken;
  if (suspects_labels && suspects.unknown_labels && allowed.unknown_labels) {
    suspects = {};
    suspects.unknown_labels = true;
  }
  if (!entry.less_speculative && back_off(allowed, suspects)) {
    entry.less_speculative = std::make_shared<FunctionCache>(FunctionCache{.history = cache.history,
                                                                           .allowed = allowed,
                                                                           .budget = cache.budget,
                                                                           .guards_errors = cache.guards_errors,
                                                                           .is_retry = cache.is_retry});
  }
  return entry.less_speculative.get();
}

Value after_misprediction(const Call& call, FunctionCache& cache, Entry& entry, const py::Error& error) {
  // It is that of a list of several shapes, which most likely holds groups of data.
  const bool suspects_labels = error.is("NotImplementedError");
  if (FunctionCache* less_speculative = count_misprediction(cache, entry, suspects_labels))
    return dispatch(call, *less_speculative);
  if (is_promised(cache)) {
    if (is_strict()) throw py::Error{error.exception};
    const std::vector<py::Site> chain = error.exception->call_chain();
    note_uncompiled(cache, chain.empty() ? std::nullopt : std::optional(chain[0]), py::str(error.exception));
  }
  return run_on_host(call);
}

Value after_error(const Call& call, FunctionCache& cache, Entry& entry) {
  if (entry.may_run_long && !cache.is_retry && !entry.retry) {
    entry.retry = std::make_shared<FunctionCache>(FunctionCache{
        .allowed = cache.allowed, .budget = cache.budget, .guards_errors = entry.has_side_effects, .is_retry = true});
    entry.retry->allowed.promote = false;
  }
  Value result = entry.retry ? dispatch(call, *entry.retry) : run_on_host(call);
  if (entry.taken.promote) count_misprediction(cache, entry);  // With every number known, there was no error.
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
  std::int64_t pending_;  // The prints that a failed call further out has yet to skip.
};

Value run_program_of(Entry& entry, Binding& binding, EffectHost& host) {
  const ScopedValue host_code(py::interpreter.dialect, nullptr);
  const std::vector<ir::Tensor> results =
      entry.donates ? run_with_donations(*entry.program, binding.arguments, host, entry.result, binding.registers)
                    : run_program(*entry.program, binding.arguments, host);
  entry.donates = !entry.guard.written_arrays.empty();
  Value result = materialize(entry.result, results, binding.registers);
  binding.append_tails();
  return result;
}

}  // namespace

void raise_escape(const py::Escape& escape, std::string_view action) {
  const std::string_view subject = tracing::in_plain_dialect() ? "function" : "graph";
  const Ref<py::Exception> exception = py::make_exception(
      "RuntimeError", fmt::format("this {} cannot be {}, because {}", subject, action, escape.reason));
  exception->places = escape.places;
  py::raise(exception);
}

Value run_uncompiled(const Call& call, FunctionCache& cache, const py::Escape& escape) {
  if (is_promised(cache)) {
    if (is_strict()) raise_escape(escape);
    const auto place =
        std::ranges::find_if(escape.places, [](const py::Place& each) { return !each.source->is_library; });
    note_uncompiled(cache, place == escape.places.end() ? std::nullopt : std::optional(place->site()), escape.reason);
  }
  return run_on_host(call);
}

Value run_entry(const Call& call, FunctionCache& cache, Entry& entry, Binding& binding) {
  entry.last_use = cache.last_use;
  const bool mispredicts_often =
      entry.less_speculative && entry.mispredictions > kForgivenMispredictions + entry.runs / 2;
  if (!entry.program || mispredicts_often) {
    binding = {};
    return mispredicts_often ? dispatch(call, *entry.less_speculative) : run_uncompiled(call, cache, entry.escape);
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
  if (log.has_kept_writes) binding.append_tails();
  const bool has_mispredicted = log.has_mispredicted || (!log.has_raised && error.is("OverflowError"));
  // Host code would not find the NaN that `checks_nan` has found, and would hide that a device is full.
  const bool is_final = log.has_kept_writes || log.has_called || log.has_donated || error.is("KeyboardInterrupt") ||
                        (tracing::environment->checks_nan && error.is("FloatingPointError")) || error.is("MemoryError");
  if (is_final || !(has_mispredicted || entry.has_side_effects || entry.taken.promote))
    throw py::Error{error.exception};
  binding = {};
  const SkippedPrints skipped(pending_prints, log.prints);
  return has_mispredicted ? after_misprediction(call, cache, entry, error) : after_error(call, cache, entry);
}

}  // namespace msc::specialize
