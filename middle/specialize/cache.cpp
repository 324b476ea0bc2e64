#include "middle/specialize/cache.h"

#include <chrono>

#include "middle/ir/walk.h"
#include "middle/renormalize/calls.h"
#include "middle/specialize/attempts.h"
#include "middle/specialize/dialect.h"
#include "middle/specialize/loan.h"
#include "middle/specialize/session.h"
#include "support/bug.h"
#include "support/hash.h"

namespace msc::specialize {
namespace {

constexpr std::size_t kMostEntries = 32;  // For one function.
constexpr std::size_t kMostFunctions = 1024;
constexpr std::int64_t kMostMisses = 48;  // Beyond those that hits have paid for.
constexpr std::int64_t kHitsForAMiss = 16;
constexpr std::int64_t kForgivenMispredictions = 2;

Statistics counts;

struct Bucket;

struct Entry {
  Guard guard;
  std::unique_ptr<ir::Program> program;  // Null if there is no specialization.
  Pattern result;
  Effects effects;
  py::Escape escape;
  Liberties taken{};
  bool has_stakes = false;  // See Specialization.
  bool may_run_long = false;
  std::uint64_t last_use = 0;
  bool lends = false;  // Only once a run has shown that the program's allocations succeed.
  std::int64_t runs = 0;
  std::int64_t mispredictions = 0;
  std::shared_ptr<Bucket> cautious;  // For the calls that it mispredicts: specializations with one liberty fewer.
  std::shared_ptr<Bucket> exact;     // For those that raise: specializations that fail as Python would.
};

// The specializations of one function. The earlier ones are the more exact, so they are tried first.
struct Bucket {
  std::vector<std::shared_ptr<Entry>> entries;
  History history;
  Liberties allowed = Policy().allowed;
  Budget budget;
  bool guards_errors = false;
  bool is_exact = false;  // It serves only calls that have failed, so it need not compile.
  bool has_noted = false;
  std::int64_t hits = 0;
  std::int64_t misses = 0;
  std::uint64_t last_use = 0;
};

// Names the user's code behind a callable, through the library's closures. Guards decide what may be reused, so this
// need only keep unrelated functions apart.
class Key {
 public:
  void add(const Value& value) {
    if (!value.is_object() || budget_ == 0) return;
    if (const auto* cell = value.as<py::Cell>()) {
      if (!cell->peek().is(py::Kind::Cell)) add(cell->peek());
    } else if (const auto* function = value.as<py::Function>()) {
      mix(function->code);
      if (!function->code->source->is_library) return;
      for (const Value& capture : function->captures) add(capture);
    } else if (const auto* method = value.as<py::Method>()) {
      mix(nullptr);
      add(method->function());
      add(method->self());
    } else if (value.is(py::Kind::Native)) {
      mix(value.object());
    } else if (value.is(py::Kind::Instance)) {
      mix(value.object()->cls());
    } else if (value.is(py::Kind::Other)) {
      mix(value.object()->cls());
      for (const Value& field : value.object()->contents().fields) add(field);
    }
  }

  std::size_t hash = 0;

 private:
  void mix(const void* part) {
    hash = hash_combine(hash, reinterpret_cast<std::uintptr_t>(part));
    budget_ -= budget_ > 0 ? 1 : 0;
  }

  int budget_ = 48;
};

std::uint64_t tick() {
  static std::uint64_t now = 0;
  return ++now;
}

std::shared_ptr<Bucket> bucket_of(const Value& function, bool graph, const Signature* signature, const void* variant) {
  static auto& buckets = *new std::unordered_map<std::size_t, std::shared_ptr<Bucket>>;
  Key key;
  key.add(function);
  std::size_t hash = hash_combine(hash_combine(key.hash, graph ? 1 : 0), reinterpret_cast<std::uintptr_t>(variant));
  for (std::size_t i = 0; signature && i < signature->size(); ++i) {
    hash = hash_combine(hash, (*signature)[i].size());
    for (const std::int64_t axis : (*signature)[i]) hash = hash_combine(hash, axis);
  }
  if (buckets.size() >= kMostFunctions && !buckets.contains(hash))
    buckets.extract(std::ranges::min_element(buckets, {}, [](const auto& each) { return each.second->last_use; }));
  std::shared_ptr<Bucket>& bucket = buckets[hash];
  if (!bucket) bucket = std::make_shared<Bucket>();
  return bucket;
}

class Stopwatch {
 public:
  Stopwatch() = default;
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch() { counts.specialize_seconds += std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

std::variant<Specialization, Failure> timed_specialize(const Value& call, Policy& policy, Inputs::Options options) {
  const Stopwatch stopwatch;
  return specialize(call, policy, options);
}

struct Call {
  Value packed;
  const Signature* signature;
};

std::shared_ptr<Entry> make_entry(const Call& call, Bucket& bucket) {
  Policy policy{.allowed = bucket.allowed, .guards_errors = bucket.guards_errors, .budget = bucket.budget};
  std::variant<Specialization, Failure> outcome =
      timed_specialize(call.packed, policy, {call.signature, &bucket.history});
  bucket.budget = policy.budget;
  bucket.budget.renew();
  if (auto* failure = std::get_if<Failure>(&outcome))
    return std::make_shared<Entry>(Entry{.guard = std::move(failure->guard), .escape = std::move(failure->escape)});

  auto& made = std::get<Specialization>(outcome);
  const bool is_trivial = made.only_raises || ir::count_ops(made.module) == 0;
  if (!made.only_raises) {
    bucket.allowed.promote = policy.allowed.promote;
    ++counts.compilations;
  }
  const bool may_run_long = renormalize::may_run(made.module, made.module.entry(), [](const ir::Op& op) {
    return op.code == Opcode::Loop || op.code == Opcode::Call;
  });
  std::unique_ptr<ir::Program> program =
      compile_module(is_trivial ? *settings().reference : *settings().executor, std::move(made.module));
  return std::make_shared<Entry>(Entry{.guard = std::move(made.guard),
                                       .program = std::move(program),
                                       .result = std::move(made.result),
                                       .effects = std::move(made.effects),
                                       .taken = policy.taken,
                                       .has_stakes = made.has_stakes,
                                       .may_run_long = may_run_long});
}

[[noreturn]] void refuse(const py::Escape& escape, std::string_view action = "compiled") {
  const Value message = py::make_str(fmt::format("this graph cannot be {}, because {}", action, escape.reason));
  const Ref<py::Exception> exception = py::call(py::exception_class("RuntimeError"), {message}).as<py::Exception>();
  exception->places = escape.places;
  py::raise(exception);
}

void note_uncompiled(Bucket& bucket, const std::optional<py::Site>& site, std::string_view reason) {
  if (std::exchange(bucket.has_noted, true) || !settings().note) return;
  const std::string where = site ? fmt::format("{}:{}: ", site->file, site->line) : "";
  settings().note(fmt::format("{}this graph runs uncompiled, and so slowly, because {}", where, reason));
}

Value run_on_host(const Call& call) { return as_returned(perform_call(call.packed)); }

Value run_uncompiled(const Call& call, Bucket& bucket, const py::Escape& escape) {
  if (tracing::in_graph() && !bucket.is_exact) {
    if (settings().strict) refuse(escape);
    const auto place =
        std::ranges::find_if(escape.places, [](const py::Place& each) { return !each.source->is_library; });
    note_uncompiled(bucket, place == escape.places.end() ? std::nullopt : std::optional(place->site()), escape.reason);
  }
  return run_on_host(call);
}

Value dispatch(const Call& call, Bucket& bucket);

// Null if the entry took no liberty.
Bucket* count_misprediction(const Bucket& bucket, Entry& entry) {
  ++entry.mispredictions;
  if (Liberties allowed = bucket.allowed; !entry.cautious && back_off(allowed, entry.taken)) {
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
  if (tracing::in_graph() && !bucket.is_exact) {
    if (settings().strict) throw py::Error{error.exception};
    const std::vector<py::Site> chain = error.exception->call_chain();
    note_uncompiled(bucket, chain.empty() ? std::nullopt : std::optional(chain[0]), py::str(error.exception));
  }
  return run_on_host(call);
}

// The error may come only of a number that is unknown, and has skipped the call's writes and handlers.
Value after_error(const Call& call, Bucket& bucket, Entry& entry) {
  if (entry.may_run_long && !bucket.is_exact && !entry.exact) {
    entry.exact = std::make_shared<Bucket>(Bucket{
        .allowed = bucket.allowed, .budget = bucket.budget, .guards_errors = entry.has_stakes, .is_exact = true});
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
    py::prints_to_skip = std::max(pending, made);
  }
  SkippedPrints(const SkippedPrints&) = delete;
  SkippedPrints& operator=(const SkippedPrints&) = delete;
  ~SkippedPrints() { py::prints_to_skip = std::min(py::prints_to_skip, pending_); }

 private:
  std::int64_t pending_;  // For a failed call further out.
};

Value run_program_of(Entry& entry, Binding& binding, EffectHost& host) {
  const tracing::GraphMode host_code(false);
  const std::vector<ir::Tensor> results =
      entry.lends ? run_with_loans(*entry.program, binding.arguments, host, entry.result, binding.registers)
                  : run_program(*entry.program, binding.arguments, host);
  entry.lends = !entry.guard.written_arrays.empty();
  return materialize(entry.result, results, binding.registers);
}

// A program writes nothing until it ends, so a call that fails can start again in a slower way that is exact.
Value run_entry(const Call& call, Bucket& bucket, Entry& entry, Binding& binding) {
  entry.last_use = bucket.last_use;
  const bool is_hopeless = entry.cautious && entry.mispredictions > kForgivenMispredictions + entry.runs / 2;
  if (!entry.program || is_hopeless) {
    binding = {};
    return is_hopeless ? dispatch(call, *entry.cautious) : run_uncompiled(call, bucket, entry.escape);
  }
  ++entry.runs;
  EffectHost host(entry.effects, binding.registers);
  const std::int64_t pending_prints = py::prints_to_skip;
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
                        (settings().checks_nan && error.is("FloatingPointError")) || error.is("MemoryError");
  if (is_final || !(has_mispredicted || entry.has_stakes || entry.taken.promote)) throw py::Error{error.exception};
  binding = {};
  const SkippedPrints skipped(pending_prints, log.prints);
  return has_mispredicted ? after_misprediction(call, bucket, entry, error) : after_error(call, bucket, entry);
}

Value dispatch(const Call& call, Bucket& bucket) {
  bucket.last_use = tick();
  Binding binding;
  for (const std::shared_ptr<Entry>& entry : bucket.entries) {
    if (!entry->guard.bind(call.packed, binding)) continue;
    ++bucket.hits;
    return run_entry(call, bucket, *std::shared_ptr(entry), binding);  // What it runs may evict it.
  }
  if (bucket.misses > kMostMisses + bucket.hits / kHitsForAMiss)
    return run_uncompiled(call, bucket, {"what it reads is different in almost every call", py::current_places()});

  ++bucket.misses;
  const std::shared_ptr<Entry> entry = make_entry(call, bucket);
  if (!entry->guard.bind(call.packed, binding)) {
    const py::Escape shared{"it writes to a tensor that shares its elements with another", py::current_places()};
    return run_uncompiled(call, bucket, entry->program ? shared : entry->escape);
  }
  if (bucket.entries.size() == kMostEntries)
    bucket.entries.erase(std::ranges::min_element(bucket.entries, {}, &Entry::last_use));
  bucket.entries.push_back(entry);
  return run_entry(call, bucket, *entry, binding);
}

}  // namespace

Value call_compiled(const Value& function, const py::Args& args, bool graph, const Signature* signature,
                    const void* variant) {
  const tracing::GraphMode mode(graph);
  const std::shared_ptr<Bucket> bucket = bucket_of(function, graph, signature, variant);
  return dispatch({pack_call(function, args), signature}, *bucket);
}

Signature read_signature(const Value& signature) {
  Signature declared;
  for (const Value& argument : py::collect(signature)) {
    std::vector<std::int64_t>& axes = declared.emplace_back();
    if (argument.is_none()) continue;
    for (const Value& axis : py::collect(argument)) axes.push_back(axis.is_none() ? 0 : py::to_int(axis));
  }
  return declared;
}

ir::Module specialize_call(const Value& function, const py::Args& arguments, bool graph, const Value& signature) {
  const Signature declared = signature.is_none() ? Signature() : read_signature(signature);
  const tracing::GraphMode mode(graph);
  // A tensor that is passed twice is two parameters.
  std::vector<Value> values(arguments.values, arguments.values + arguments.size() + arguments.keywords.size());
  for (auto value = values.begin(); value != values.end(); ++value) {
    const auto is_same = [&](const Value& earlier) { return earlier.identical(*value); };
    if (Array* tensor = as_tensor(*value); tensor && std::any_of(values.begin(), value, is_same))
      *value = make_like(*tensor, tensor->read());
  }
  Policy policy;
  const Value call = pack_call(function, {values.data(), arguments.size(), arguments.keywords});
  std::variant<Specialization, Failure> outcome =
      timed_specialize(call, policy, {.signature = &declared, .arguments_only = true});
  if (const auto* failure = std::get_if<Failure>(&outcome)) refuse(failure->escape);
  return std::move(std::get<Specialization>(outcome).module);
}

std::vector<Value> tensors_written_by(const Value& function, const py::Args& arguments, bool graph) {
  const tracing::GraphMode mode(graph);
  Policy policy;
  std::optional<CarriedValues> carried;
  std::optional<py::Escape> lost;
  const auto watched = py::make<py::Native>("watched"_name, [&](const py::Args& args) {
    carried.emplace();
    py::call(args[0], args.rest());
    lost = carried->find();
    return Value::none();
  });
  std::vector<Value> values{function};
  values.insert(values.end(), arguments.begin(), arguments.end());
  const Value call = pack_call(watched, {values.data(), values.size()});
  const std::variant<Specialization, Failure> outcome = timed_specialize(call, policy, {.carried = &carried});
  const auto* made = std::get_if<Specialization>(&outcome);
  if (!made) refuse(std::get<Failure>(outcome).escape);
  if (lost) refuse(*lost, "exported");
  Binding binding;
  if (!made->guard.bind(call, binding)) bug("a guard fails for the call that it was made from");
  std::vector<Value> written;
  for (const Pattern::Root& root : made->result.roots)
    if (const Value object = binding.registers[root.host]; as_tensor(object)) written.push_back(object);
  return written;
}

const Statistics& statistics() { return counts; }

}  // namespace msc::specialize
