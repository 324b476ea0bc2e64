#include "middle/specialize/cache/cache.h"

#include "middle/ir/walk.h"
#include "middle/renormalize/calls.h"
#include "middle/specialize/cache/attempts.h"
#include "middle/specialize/cache/entries.h"
#include "middle/specialize/trace/environment.h"
#include "support/hash.h"

namespace msc::specialize {
namespace {

constexpr std::size_t kMostEntries = 32;  // For one function.
constexpr std::size_t kMostFunctions = 1024;

// A function that misses more often than this is cheaper to run as host code than to go on compiling.
constexpr std::int64_t kMostMisses = 48;
constexpr std::int64_t kHitsForAMiss = 16;  // So many hits allow one more.

// A hash of the user's code behind a callable, found through the library's closures, so that `grad(f)` has one cache
// however often it is evaluated. Guards decide what may be reused, so this need only keep unrelated functions apart.
class Key {
 public:
  void add(const Value& value) {
    if (!value.is_object() || budget_ == 0) return;
    if (const auto* cell = value.as<py::Cell>()) {
      if (!cell->peek().is(Kind::Cell)) add(cell->peek());
    } else if (const auto* function = value.as<py::Function>()) {
      mix(function->code);
      if (!function->code->source->is_library) return;
      for (const Value& capture : function->captures) add(capture);
    } else if (const auto* method = value.as<py::Method>()) {
      mix(nullptr);
      add(method->function());
      add(method->self());
      // A linear map is a native that is bound to a tuple, which starts with its code.
      const auto* state = method->self().as<py::Tuple>();
      if (state && !state->peek().empty() && state->peek()[0].is(Kind::Other)) mix(state->peek()[0].object());
    } else if (value.is(Kind::Native)) {
      mix(value.object());
    } else if (value.is(Kind::Instance)) {
      mix(value.object()->cls());
      if (!value.object()->cls()->in_library) return;
      for (const Value& slot : value.as<py::Instance>()->slots)  // It may only wrap a function, as a partial does.
        if (slot.is(Kind::Function)) add(slot);
    } else if (value.is(Kind::Other)) {
      mix(value.object()->cls());
      for (const Value& field : value.object()->contents().fields) add(field);
    }
  }

  void mix(const void* part) {
    hash = hash_combine(hash, reinterpret_cast<std::uintptr_t>(part));
    budget_ -= budget_ > 0 ? 1 : 0;
  }

  std::size_t hash = 0;

 private:
  int budget_ = 48;  // Of parts to mix in, since closures may form a cycle.
};

// For evicting what was least recently used.
std::uint64_t tick() {
  static std::uint64_t now = 0;
  return ++now;
}

std::shared_ptr<FunctionCache> cache_of(const Value& function, const CallOptions& options) {
  static auto& caches = *new std::unordered_map<std::size_t, std::shared_ptr<FunctionCache>>;
  Key key;
  key.add(function);
  key.mix(options.dialect);
  std::size_t hash = key.hash;
  for (const std::vector<std::int64_t>& axes : options.signature) {
    hash = hash_combine(hash, axes.size());
    for (const std::int64_t axis : axes) hash = hash_combine(hash, axis);
  }
  if (caches.size() >= kMostFunctions && !caches.contains(hash))
    caches.extract(std::ranges::min_element(caches, {}, [](const auto& each) { return each.second->last_use; }));
  std::shared_ptr<FunctionCache>& cache = caches[hash];
  if (!cache) cache = std::make_shared<FunctionCache>();
  return cache;
}

// Whether the guard names a function that no earlier one did, as when a solver is given another model.
bool meets_new_code(const Guard& guard, FunctionCache& cache) {
  const std::size_t known = cache.codes.size();
  std::unordered_set<int> functions;  // Registers.
  for (const Guard::Read& read : guard.reads) {
    if (read.kind == Guard::Read::Kind::Whole && functions.contains(read.source)) cache.codes.insert(read.layout);
    for (const Guard::Expected& field : read.fields)
      if (field.type && *field.type == typeid(py::Function)) functions.insert(field.target);
  }
  return cache.codes.size() > known;
}

std::shared_ptr<Entry> make_entry(const Call& call, FunctionCache& cache) {
  Policy policy{.allowed = cache.allowed, .guards_errors = cache.guards_errors, .budget = cache.budget};
  std::variant<Specialization, Failure> outcome = specialize(call.packed, policy, {call.signature, &cache.history});
  cache.budget = policy.budget;
  cache.budget.renew();
  if (auto* failure = std::get_if<Failure>(&outcome))
    return std::make_shared<Entry>(Entry{{std::move(failure->guard)}, nullptr, std::move(failure->escape)});

  auto& made = std::get<Specialization>(outcome);
  // It is not worth generating code that only raises, or does nothing.
  const bool is_trivial = made.only_raises || ir::count_ops(made.module) == 0;
  if (!made.only_raises) {
    cache.allowed.promote = policy.allowed.promote;
    ++tracing::environment->compilations;
  }
  const bool may_run_long = renormalize::may_run(made.module, made.module.entry(), [](const ir::Op& op) {
    return op.code == Opcode::Loop || op.code == Opcode::Call;
  });
  std::unique_ptr<ir::Program> program = compile_module(
      is_trivial ? *tracing::environment->reference : *tracing::environment->executor, std::move(made.module));
  return std::make_shared<Entry>(Entry{std::move(made), std::move(program), {}, policy.taken, may_run_long});
}

}  // namespace

Value dispatch(const Call& call, FunctionCache& cache) {
  cache.last_use = tick();
  Binding binding;
  for (const std::shared_ptr<Entry>& entry : cache.entries) {
    if (!entry->guard.bind(call.packed, binding)) continue;
    ++cache.hits;
    return run_entry(call, cache, *std::shared_ptr(entry), binding);  // What it runs may evict it.
  }
  if (cache.misses > kMostMisses + cache.hits / kHitsForAMiss)
    return run_uncompiled(call, cache, {"what it reads is different in almost every call", py::current_places()});

  ++cache.misses;
  const std::shared_ptr<Entry> entry = make_entry(call, cache);
  if (meets_new_code(entry->guard, cache)) cache.misses = 1;
  if (!entry->guard.bind(call.packed, binding)) {  // Only Guard::written_arrays can fail for the call that made it.
    const py::Escape shared{"it writes to an array that shares its elements with another", py::current_places()};
    return run_uncompiled(call, cache, entry->program ? shared : entry->escape);
  }
  if (cache.entries.size() == kMostEntries)
    cache.entries.erase(std::ranges::min_element(cache.entries, {}, &Entry::last_use));
  cache.entries.push_back(entry);
  return run_entry(call, cache, *entry, binding);
}

Value call_compiled(const Value& function, const py::Args& args, const CallOptions& options) {
  const ScopedValue in_dialect(py::interpreter.dialect, options.dialect);
  const std::shared_ptr<FunctionCache> cache = cache_of(function, options);
  try {
    return dispatch({pack_call(function, args), &options.signature}, *cache);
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
