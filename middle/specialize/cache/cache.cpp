#include "middle/specialize/cache/cache.h"

#include "middle/ir/walk.h"
#include "middle/renormalize/calls.h"
#include "middle/specialize/cache/attempts.h"
#include "middle/specialize/cache/bucket.h"
#include "middle/specialize/trace/environment.h"
#include "support/hash.h"

namespace msc::specialize {
namespace {

constexpr std::size_t kMostEntries = 32;  // For one function.
constexpr std::size_t kMostFunctions = 1024;
constexpr std::int64_t kMostMisses = 48;  // Beyond those that hits have paid for.
constexpr std::int64_t kHitsForAMiss = 16;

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

std::shared_ptr<Bucket> bucket_of(const Value& function, const CallOptions& options) {
  static auto& buckets = *new std::unordered_map<std::size_t, std::shared_ptr<Bucket>>;
  Key key;
  key.add(function);
  std::size_t hash = key.hash;
  for (const void* part : {static_cast<const void*>(options.dialect), options.variant})
    hash = hash_combine(hash, reinterpret_cast<std::uintptr_t>(part));
  for (const std::vector<std::int64_t>& axes : options.signature) {
    hash = hash_combine(hash, axes.size());
    for (const std::int64_t axis : axes) hash = hash_combine(hash, axis);
  }
  if (buckets.size() >= kMostFunctions && !buckets.contains(hash))
    buckets.extract(std::ranges::min_element(buckets, {}, [](const auto& each) { return each.second->last_use; }));
  std::shared_ptr<Bucket>& bucket = buckets[hash];
  if (!bucket) bucket = std::make_shared<Bucket>();
  return bucket;
}

std::shared_ptr<Entry> make_entry(const Call& call, Bucket& bucket) {
  Policy policy{.allowed = bucket.allowed, .guards_errors = bucket.guards_errors, .budget = bucket.budget};
  std::variant<Specialization, Failure> outcome = specialize(call.packed, policy, {call.signature, &bucket.history});
  bucket.budget = policy.budget;
  bucket.budget.renew();
  if (auto* failure = std::get_if<Failure>(&outcome))
    return std::make_shared<Entry>(Entry{.guard = std::move(failure->guard), .escape = std::move(failure->escape)});

  auto& made = std::get<Specialization>(outcome);
  const bool is_trivial = made.only_raises || ir::count_ops(made.module) == 0;
  if (!made.only_raises) {
    bucket.allowed.promote = policy.allowed.promote;
    ++tracing::environment->compilations;
  }
  const bool may_run_long = renormalize::may_run(made.module, made.module.entry(), [](const ir::Op& op) {
    return op.code == Opcode::Loop || op.code == Opcode::Call;
  });
  std::unique_ptr<ir::Program> program = compile_module(
      is_trivial ? *tracing::environment->reference : *tracing::environment->executor, std::move(made.module));
  return std::make_shared<Entry>(Entry{.guard = std::move(made.guard),
                                       .program = std::move(program),
                                       .result = std::move(made.result),
                                       .effects = std::move(made.effects),
                                       .taken = policy.taken,
                                       .has_side_effects = made.has_side_effects,
                                       .may_run_long = may_run_long});
}

}  // namespace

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

Value call_compiled(const Value& function, const py::Args& args, const CallOptions& options) {
  const ScopedValue in_dialect(py::interpreter.dialect, options.dialect);
  const std::shared_ptr<Bucket> bucket = bucket_of(function, options);
  try {
    return dispatch({pack_call(function, args), &options.signature}, *bucket);
  } catch (const py::Error& error) {
    py::Class* const cls = error.exception->cls();
    if (options.dialect && options.dialect->error_class.is_bound()) {
      auto* wider = py::call(options.dialect->error_class, {cls}).as<py::Class>();
      if (wider && wider->is_subclass_of(cls)) error.exception->set_class(wider);
    }
    throw;
  }
}

}  // namespace msc::specialize
