#include "middle/specialize/control/lift.h"

#include <set>

#include "frontend/objects/staging.h"
#include "middle/ir/walk.h"
#include "middle/ops/clone.h"

namespace msc::specialize {

using namespace ir;

namespace {

// The calls that a region reaches, and their callees.
struct Calls {
  void find(const Function& owner, const Region& region) {
    walk(owner, region, [&](OpId id, const Op& op) {
      if (op.code != Opcode::Call) return;
      const bool is_new = names.insert(op.attributes.name).second;
      if (const auto ready = std::ranges::find(whole, op.attributes.name, &Function::name); ready != whole.end()) {
        if (is_new) find(*ready, lifted.emplace_back(*ready).body);
        return;
      }
      const auto callee = std::ranges::find(outlined, op.attributes.name, &OutlinedFunction::name);
      if (callee == outlined.end()) py::escape("a recursive function calls itself through vjp");
      sites.emplace_back(id, &*callee);
      if (is_new) find(function, callees.emplace_back(&*callee)->body);
    });
  }

  const Function& function;
  std::vector<OutlinedFunction>& outlined;
  const std::deque<Function>& whole;
  std::set<std::string> names;
  std::vector<std::pair<OpId, const OutlinedFunction*>> sites;
  std::vector<OutlinedFunction*> callees;
  std::deque<Function> lifted;
};

}  // namespace

std::string unique_name(const std::string& stem) {
  static std::unordered_map<std::string, int> uses;
  return stem + '.' + std::to_string(++uses[stem]);
}

std::deque<Function> lift_functions(Function& function, const Region& root, std::vector<OutlinedFunction>& outlined,
                                    const std::deque<Function>& whole) {
  Calls calls{function, outlined, whole};
  calls.find(function, root);
  // A function that passes a capture on has captured it too.
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (const auto& [id, callee] : calls.sites) {
      Values& operands = function[id].operands;
      operands.resize(callee->body.arguments.size());
      operands.insert(operands.end(), callee->captures.begin(), callee->captures.end());
    }
    for (OutlinedFunction* callee : calls.callees) {
      for (const ValueId value : free_values(function, callee->body)) {
        if (std::ranges::count(callee->captures, value) > 0) continue;
        callee->captures.push_back(value);
        has_grown = true;
      }
    }
  }
  for (const OutlinedFunction* callee : calls.callees) {
    Function& lifted = calls.lifted.emplace_back(function_of(function, callee->body, callee->captures));
    lifted.name = callee->name;
    lifted.result_types = callee->result_types;
    lifted.no_inline = callee->no_inline;
  }
  return std::move(calls.lifted);
}

Function function_of(const Function& source, const Region& region, std::span<const ValueId> captures) {
  Function function{.name = "main"};
  Builder builder(function);
  Cloner cloner(source, builder);
  const Values arguments = add_parameters(builder, types_of(source, region.arguments));
  cloner.bind(captures, add_parameters(builder, types_of(source, captures)));
  builder.finish(cloner.splice(region, arguments));
  return function;
}

}  // namespace msc::specialize
