#include "middle/specialize/cache.h"

#include <chrono>
#include <variant>

#include "middle/ir/walk.h"
#include "middle/specialize/dialect.h"
#include "middle/specialize/loan.h"
#include "middle/specialize/session.h"
#include "middle/specialize/specializer.h"
#include "support/hash.h"

namespace msc::specialize {
namespace {

constexpr std::size_t kMostEntries = 32;  // For one function.
constexpr std::size_t kMostFunctions = 1024;
constexpr std::int64_t kMostMisses = 48;  // Beyond those that hits have paid for.
constexpr std::int64_t kHitsForAMiss = 16;

Statistics counts;

struct Entry {
  Guard guard;
  std::unique_ptr<ir::Program> program;  // Null if there is no specialization.
  Pattern result;
  Effects effects;
  py::Escape escape;
  std::uint64_t last_use = 0;
  bool lends = false;  // Only once a run has shown that the program's allocations succeed.
};

// The specializations of one function. The earlier ones are the more exact, so they are tried first.
struct Bucket {
  std::vector<std::shared_ptr<Entry>> entries;
  History history;
  bool promotes = true;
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
  bucket->last_use = tick();
  return bucket;
}

// Gives up one of the liberties that a failed attempt took.
bool back_off(Policy& policy) {
  for (bool Liberties::* liberty :
       {&Liberties::promote, &Liberties::roll, &Liberties::outline, &Liberties::stack_lists}) {
    if (!(policy.taken.*liberty && policy.allowed.*liberty)) continue;
    policy.allowed.*liberty = false;
    return true;
  }
  return false;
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

// What the attempts read before they escaped, and why they did.
struct Failure {
  Guard guard;
  py::Escape escape;
};

std::variant<Specialization, Failure> specialize(const Value& call, Policy& policy, Inputs::Options options) {
  const Stopwatch stopwatch;
  std::optional<Failure> failure;
  while (true) {
    policy.taken = {};
    if (!policy.allowed.promote) options.history = nullptr;
    Specializer specializer(call, policy, options);
    try {
      Specialization made = specializer.run();
      // The library may refuse an unknown where it would take the number.
      if (!made.only_raises || !specializer.inputs.has_promoted()) return made;
    } catch (const Restart&) {
      continue;
    } catch (py::Escape& escape) {
      if (!failure) failure = {specializer.inputs.guard()};
      // Without its recursion outlined, a function fails for a reason that says less.
      if (policy.allowed.outline) failure->escape = std::move(escape);
    }
    policy.taken.promote = specializer.inputs.has_promoted();
    if (!back_off(policy)) return std::move(*failure);
  }
}

std::shared_ptr<Entry> make_entry(const Value& call, Bucket& bucket, const Signature* signature) {
  Policy policy;
  policy.allowed.promote = bucket.promotes;
  std::variant<Specialization, Failure> outcome = specialize(call, policy, {signature, &bucket.history});
  if (auto* failure = std::get_if<Failure>(&outcome))
    return std::make_shared<Entry>(Entry{.guard = std::move(failure->guard), .escape = std::move(failure->escape)});

  auto& made = std::get<Specialization>(outcome);
  const bool is_trivial = made.only_raises || ir::count_ops(made.module) == 0;
  if (!made.only_raises) {
    bucket.promotes = policy.allowed.promote;
    ++counts.compilations;
  }
  std::unique_ptr<ir::Program> program =
      compile_module(is_trivial ? *settings().reference : *settings().executor, std::move(made.module));
  return std::make_shared<Entry>(
      Entry{std::move(made.guard), std::move(program), std::move(made.result), std::move(made.effects)});
}

[[noreturn]] void refuse(const py::Escape& escape) {
  const Value message = py::make_str("this graph cannot be compiled, because " + escape.reason);
  const Ref<py::Exception> exception = py::call(py::exception_class("RuntimeError"), {message}).as<py::Exception>();
  exception->places = escape.places;
  py::raise(exception);
}

Value run_uncompiled(const Value& call, Bucket& bucket, const py::Escape& escape) {
  if (!tracing::in_graph()) return perform_call(call);
  if (settings().strict) refuse(escape);
  if (!std::exchange(bucket.has_noted, true) && settings().note) {
    const auto place =
        std::ranges::find_if(escape.places, [](const py::Place& each) { return !each.source->is_library; });
    const std::string where =
        place == escape.places.end() ? "" : fmt::format("{}:{}: ", place->site().file, place->site().line);
    settings().note(fmt::format("{}this graph runs uncompiled, and so slowly, because {}", where, escape.reason));
  }
  return as_returned(perform_call(call));
}

Value run_entry(const Value& call, Bucket& bucket, Entry& entry, Binding& binding) {
  entry.last_use = bucket.last_use;
  if (!entry.program) {
    binding = {};
    return run_uncompiled(call, bucket, entry.escape);
  }
  const tracing::GraphMode host_code(false);
  EffectHost host(entry.effects, binding.registers);
  const std::vector<ir::Tensor> results =
      entry.lends ? run_with_loans(*entry.program, binding.arguments, entry.effects, entry.result, binding.registers)
                  : run_program(*entry.program, binding.arguments, host);
  entry.lends = !entry.guard.written_arrays.empty();
  return materialize(entry.result, results, binding.registers);
}

}  // namespace

Value call_compiled(const Value& function, const py::Args& args, bool graph, const Signature* signature,
                    const void* variant) {
  const tracing::GraphMode mode(graph);
  const std::shared_ptr<Bucket> bucket = bucket_of(function, graph, signature, variant);
  const Value call = pack_call(function, args);
  Binding binding;
  for (const std::shared_ptr<Entry>& entry : bucket->entries) {
    if (!entry->guard.bind(call, binding)) continue;
    ++bucket->hits;
    return run_entry(call, *bucket, *std::shared_ptr(entry), binding);  // What it runs may evict it.
  }
  if (bucket->misses > kMostMisses + bucket->hits / kHitsForAMiss)
    return run_uncompiled(call, *bucket, {"what it reads is different in almost every call", py::current_places()});

  ++bucket->misses;
  const std::shared_ptr<Entry> entry = make_entry(call, *bucket, signature);
  if (!entry->guard.bind(call, binding)) {
    const py::Escape shared{"it writes to a tensor that shares its elements with another", py::current_places()};
    return run_uncompiled(call, *bucket, entry->program ? shared : entry->escape);
  }
  if (bucket->entries.size() == kMostEntries)
    bucket->entries.erase(std::ranges::min_element(bucket->entries, {}, &Entry::last_use));
  bucket->entries.push_back(entry);
  return run_entry(call, *bucket, *entry, binding);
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
      specialize(call, policy, {.signature = &declared, .arguments_only = true});
  if (const auto* failure = std::get_if<Failure>(&outcome)) refuse(failure->escape);
  return std::move(std::get<Specialization>(outcome).module);
}

const Statistics& statistics() { return counts; }

}  // namespace msc::specialize
