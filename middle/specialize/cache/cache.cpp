#include "middle/specialize/cache/cache.h"

#include <chrono>

#include "middle/ir/walk.h"
#include "middle/renormalize/calls.h"
#include "middle/specialize/cache/attempts.h"
#include "middle/specialize/cache/bucket.h"
#include "middle/specialize/session.h"
#include "support/bug.h"
#include "support/hash.h"

namespace msc::specialize {
namespace {

constexpr std::size_t kMostEntries = 32;  // For one function.
constexpr std::size_t kMostFunctions = 1024;
constexpr std::int64_t kMostMisses = 48;  // Beyond those that hits have paid for.
constexpr std::int64_t kHitsForAMiss = 16;

Statistics counts;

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
