#include "middle/specialize/cache/attempts.h"

#include <chrono>

#include "middle/renormalize/calls.h"
#include "middle/specialize/trace/environment.h"

namespace msc::specialize {
namespace {

class Stopwatch {
 public:
  Stopwatch() = default;
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch() {
    tracing::environment->specialize_seconds += std::chrono::duration<double>(Clock::now() - start_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

// A call that has called the host, as a collective operation does, cannot be run again to find what it wrote before an
// error. So if it may fail afterwards, its errors must be exits from the start.
bool may_fail_after_host_call(const ir::Module& module) {
  const ir::Function& entry = module.entry();
  const auto calls_host = [](const ir::Op& op) { return op.code == Opcode::HostCall && op.attributes.name.empty(); };
  const auto raises = [](const ir::Op& op) { return op.code == Opcode::Check || op.code == Opcode::Raise; };
  bool has_called = false;
  for (const ir::OpId id : entry.body.ops) {
    has_called = has_called || renormalize::may_run(module, entry, entry[id], calls_host);
    if (has_called && renormalize::may_run(module, entry, entry[id], raises)) return true;
  }
  return false;
}

std::variant<Specialization, Failure> try_speculations(const Value& call, Policy& policy, Inputs::Options options) {
  std::optional<Failure> failure;
  if (!options.arguments_only && !options.hidden_state) options.used_lists = &policy.used_lists;
  History* const history = options.history;
  while (true) {
    policy.taken = {};
    options.history = policy.allowed.promote ? history : nullptr;
    options.knows_labels = !policy.allowed.unknown_labels;
    options.promotes_labels = policy.allowed.promote_labels;
    Specializer specializer(call, policy, options);
    const auto note_inputs = [&] {
      policy.taken.promote = specializer.inputs.has_promoted();
      policy.taken.unknown_labels = specializer.inputs.has_read_labels();
      policy.taken.promote_labels = options.knows_labels && policy.taken.promote;
    };
    try {
      Specialization made = specializer.run();
      note_inputs();
      // The library may refuse an unknown where it would take the number.
      if (!made.only_raises || !policy.taken.promote) return made;
    } catch (const Restart&) {
      policy.budget.charge_discarded(specializer.op_count());
      continue;
    } catch (py::Escape& escape) {
      if (!failure) failure = {specializer.inputs.guard(), escape};
      // Without its recursion outlined, or unrolled over its data, a function fails for a reason that says less.
      if (policy.allowed.outline && !options.knows_labels) failure->escape = std::move(escape);
    }
    note_inputs();
    policy.budget.charge_discarded(specializer.op_count());
    policy.budget.renew_after_failure();
    policy.taken.natural_powers = policy.taken.usual_dtypes = false;  // These cause no escape, only mispredictions.
    if (!back_off(policy.allowed, policy.taken)) return std::move(*failure);
  }
}

}  // namespace

std::variant<Specialization, Failure> specialize(const Value& call, Policy& policy, Inputs::Options options) {
  const Stopwatch stopwatch;
  std::variant<Specialization, Failure> outcome = try_speculations(call, policy, options);
  const auto* made = std::get_if<Specialization>(&outcome);
  if (!made || !made->has_side_effects || policy.guards_errors || !may_fail_after_host_call(made->module))
    return outcome;
  Policy guarding = policy;
  guarding.guards_errors = true;
  std::variant<Specialization, Failure> guarded = try_speculations(call, guarding, options);
  return std::holds_alternative<Specialization>(guarded) ? std::move(guarded) : std::move(outcome);
}

bool back_off(Speculations& allowed, const Speculations& taken) {
  // A loop over known labels is more likely at fault than a number that varies, and costs less to give up.
  const bool defers_promote = !allowed.unknown_labels;
  for (bool Speculations::* speculation :
       {&Speculations::natural_powers, &Speculations::usual_dtypes, &Speculations::promote, &Speculations::roll,
        &Speculations::outline, &Speculations::stack_lists}) {
    if (!(taken.*speculation && allowed.*speculation) || (defers_promote && speculation == &Speculations::promote))
      continue;
    allowed.*speculation = false;
    return true;
  }
  for (bool Speculations::* last :
       {&Speculations::unknown_labels, &Speculations::promote_labels, &Speculations::promote}) {
    if (!(taken.*last && allowed.*last)) continue;
    Speculations renewed = Policy().allowed;  // The others may have been given up for nothing.
    renewed.promote_labels = allowed.promote_labels;
    renewed.unknown_labels = renewed.*last = false;
    allowed = renewed;
    return true;
  }
  return false;
}

}  // namespace msc::specialize
