#include "middle/grad/reverse.h"

#include <algorithm>

#include "middle/grad/emit.h"
#include "middle/grad/loop_heads.h"
#include "middle/grad/replay.h"
#include "middle/grad/residuals.h"
#include "middle/grad/transpose.h"
#include "middle/ir/walk.h"
#include "middle/renormalize/conform.h"
#include "middle/renormalize/dead_code.h"

namespace msc::grad {

using namespace ir;
using renormalize::conform;

namespace {

using KnownExtents = std::unordered_map<const Function*, renormalize::KnownExtents>;

KnownExtents prepare(Module& module, const Function& root, const ActivitySeeds& seeds) {
  const Activity activity(module, root, seeds);
  KnownExtents known;
  for (Function& function : module.functions) {
    if (std::ranges::count(activity.functions(), &function) == 0) continue;
    make_heads_plain(module, function, activity);
    renormalize::rebuild(module, function, {.known_extents = &known[&function]});
  }
  return known;
}

// Makes `target` a function of the sweeps' arenas, with this body.
void materialize(Function& target, const Sweeps& sweeps, Region body, Types result_types) {
  target.values = sweeps.function.values;
  target.ops = sweeps.function.ops;
  target.body = std::move(body);
  target.result_types = std::move(result_types);
}

class Reverser {
 public:
  Reverser(Module& module, const Function& root, Gradient request, std::optional<std::int64_t> budget)
      : module_(module),
        root_(root),
        request_(std::move(request)),
        budget_(budget),
        known_extents_(prepare(module, root, ActivitySeeds::of(request_, root))),
        activity_(module, root, ActivitySeeds::of(request_, root)),
        callees_(module, activity_),
        tapes_(module, budget.has_value()) {}

  Function& run(const Types& result_types) {
    Sweeps sweeps;
    sweep_root(sweeps, result_types);
    settle_residuals(sweeps, tapes_, /*may_repeat=*/false);
    for (std::size_t i = 0; i < callees_.all().size(); ++i) split(callees_.all()[i]);  // The list grows.

    std::vector<Function*> halves;
    for (const Callee& callee : callees_.all()) extend(halves, {&callee.forward, &callee.backward});
    for (Function* half : halves) tapes_.thread(*half);
    std::vector<TapedLoop> long_loops;
    thread_outermost(sweeps, sweeps.forward, long_loops);
    Tapes::forget_variables(sweeps.function);
    for (Function* half : halves) Tapes::forget_variables(*half);

    replay_in_segments(sweeps, long_loops, budget_.value_or(0));
    export_from_arms(sweeps);
    Function& result = add_function(module_, root_.name, std::move(sweeps.function));
    result.body = std::move(sweeps.forward);
    extend(result.body.ops, sweeps.backward.ops);
    result.body.yields = std::move(sweeps.backward.yields);
    result.result_types = result_types;
    // Dead code goes at once: otherwise a coefficient's copy in the backward sweep would be shared with it again.
    halves.insert(halves.begin(), &result);
    renormalize::remove_dead_code(module_, halves);
    return result;
  }

 private:
  // The backward sweep yields all the results of the Grad: its aux, then the gradients.
  void sweep_root(Sweeps& sweeps, const Types& result_types) {
    Builder b(sweeps.function);
    const LinearFunction linear = linearize(root_, known_extents_.at(&root_), activity_, callees_, b, sweeps);
    const Values yields = std::exchange(sweeps.forward.yields, {});
    b.open();
    Transposer transposer(linear, activity_, b, sweeps);
    for (std::size_t j = 0; j < request_.outputs; ++j)
      transposer.add(linear.body.yields[j], {b, yields[request_.outputs + j]});
    transposer.run(linear.body);
    Values results = part(yields, 2 * request_.outputs);
    for (const std::size_t input : request_.inputs) {
      const std::optional<ValueId> tangent = linear.body.arguments[input];
      const ValueId gradient = tangent ? transposer.total(*tangent) : dense(b, {}, sweeps.forward.arguments[input]);
      results.push_back(cast({b, gradient}, result_types[results.size()]->dtype).value());
    }
    sweeps.backward = b.close(conform(b, std::move(results), result_types));
  }

  // Fills in the two functions that callees.h describes.
  void split(const Callee& callee) {
    const Function& source = callee.source;
    Sweeps sweeps;
    Builder b(sweeps.function);
    const LinearFunction linear = linearize(source, known_extents_.at(&source), activity_, callees_, b, sweeps);
    b.open();
    Transposer transposer(linear, activity_, b, sweeps);
    for (std::size_t j = 0; j < source.result_types.size(); ++j) {
      if (!activity_.is_active(source, source.body.yields[j])) continue;
      const Type* type = activity_.cotangent_type(source, source.body.yields[j]);
      if (type->is_tensor()) type = Type::tensor(type->dtype, source.result_types[j]->shape);
      transposer.add(linear.body.yields[j], {b, b.add_argument(type)});
    }
    Values tangents;
    for (std::size_t i = 0; i < callee.invariant.size(); ++i) {
      const std::optional<ValueId> tangent = linear.body.arguments[i];
      if (tangent) tangents.push_back(*tangent);
      if (tangent && callee.invariant[i]) transposer.add(tangent, {b, b.add_argument(b.type_of(*tangent))});
    }
    transposer.run(linear.body);
    Values sums;
    for (const ValueId tangent : tangents) sums.push_back(transposer.total(tangent));
    sweeps.backward = b.close(std::move(sums));
    for (std::size_t i = 0; i < callee.invariant.size(); ++i)
      if (callee.invariant[i]) sweeps.backward.arguments.push_back(sweeps.forward.arguments[i]);

    settle_residuals(sweeps, tapes_, /*may_repeat=*/true);
    materialize(callee.forward, sweeps, sweeps.forward, source.result_types);
    materialize(callee.backward, sweeps, sweeps.backward, types_of(sweeps.function, tangents));
    callee.forward.no_inline = callee.backward.no_inline = source.no_inline;
  }

  void thread_outermost(Sweeps& sweeps, const Region& region, std::vector<TapedLoop>& long_loops) {
    Function& f = sweeps.function;
    for (const OpId id : region.ops) {
      if (!sweeps.mirrors.contains(id)) continue;
      const Op& op = f[id];
      if (op.code == Opcode::If) {
        for (const Region& arm : op.regions) thread_outermost(sweeps, arm, long_loops);
        continue;
      }
      const bool may_exceed_budget = budget_ && op.code == Opcode::Loop && can_replay(module_, f, op) &&
                                     tapes_.most_bytes(f, op) > static_cast<double>(*budget_);
      const std::size_t tapes = tapes_.thread(f, id, sweeps.mirrors.at(id));
      if (may_exceed_budget && tapes > 0) long_loops.push_back({id, tapes});
    }
  }

  Module& module_;
  const Function& root_;
  Gradient request_;
  std::optional<std::int64_t> budget_;
  KnownExtents known_extents_;
  Activity activity_;
  Callees callees_;
  Tapes tapes_;
};

}  // namespace

Function& expand_reverse(Module& module, const Function& caller, const Op& op,
                         std::optional<std::int64_t> tape_budget) {
  return Reverser(module, callee_in(module, op), Gradient::of(op), tape_budget).run(types_of(caller, op.results));
}

}  // namespace msc::grad
