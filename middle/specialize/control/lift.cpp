#include "middle/specialize/control/lift.h"

#include <set>

#include "frontend/objects/staging.h"
#include "middle/ir/walk.h"
#include "middle/ops/clone.h"

namespace msc::specialize {
namespace {

class Lifter {
 public:
  Lifter(ir::Function& function, std::vector<OutlinedFunction>& outlined, const std::deque<ir::Function>& whole)
      : function_(function), outlined_(outlined), whole_(whole) {}

  std::deque<ir::Function> run(const ir::Region& root) && {
    find_calls(function_, root);
    while (capture_more()) {
    }
    for (const OutlinedFunction* callee : callees_) {
      ir::Function& lifted = lifted_.emplace_back(function_of(function_, callee->body, callee->captures));
      lifted.name = callee->name;
      lifted.result_types = callee->result_types;
      lifted.no_inline = callee->no_inline;
    }
    return std::move(lifted_);
  }

 private:
  void find_calls(const ir::Function& owner, const ir::Region& region) {
    ir::walk(owner, region, [&](ir::OpId id, const ir::Op& op) {
      if (op.code != ir::Opcode::Call) return;
      const bool is_new = names_.insert(op.attributes.name).second;
      if (const auto ready = std::ranges::find(whole_, op.attributes.name, &ir::Function::name);
          ready != whole_.end()) {
        if (is_new) find_calls(*ready, lifted_.emplace_back(*ready).body);
        return;
      }
      const auto callee = std::ranges::find(outlined_, op.attributes.name, &OutlinedFunction::name);
      if (callee == outlined_.end()) py::escape("a recursive function calls itself through vjp");
      calls_.emplace_back(id, &*callee);
      if (!is_new) return;
      callees_.push_back(&*callee);
      find_calls(function_, callee->body);
    });
  }

  // A function that passes a capture on has captured it too.
  bool capture_more() {
    for (const auto& [id, callee] : calls_) {
      ir::Values& operands = function_[id].operands;
      operands.resize(callee->body.arguments.size());
      operands.insert(operands.end(), callee->captures.begin(), callee->captures.end());
    }
    bool has_grown = false;
    for (OutlinedFunction* callee : callees_) {
      for (const ir::ValueId value : ir::free_values(function_, callee->body)) {
        if (std::ranges::find(callee->captures, value) != callee->captures.end()) continue;
        callee->captures.push_back(value);
        has_grown = true;
      }
    }
    return has_grown;
  }

  ir::Function& function_;
  std::vector<OutlinedFunction>& outlined_;
  const std::deque<ir::Function>& whole_;
  std::set<std::string> names_;
  std::vector<std::pair<ir::OpId, const OutlinedFunction*>> calls_;
  std::vector<OutlinedFunction*> callees_;
  std::deque<ir::Function> lifted_;
};

}  // namespace

std::string unique_name(const std::string& stem) {
  static std::unordered_map<std::string, int> uses;
  return stem + '.' + std::to_string(++uses[stem]);
}

std::deque<ir::Function> lift_functions(ir::Function& function, const ir::Region& root,
                                        std::vector<OutlinedFunction>& outlined,
                                        const std::deque<ir::Function>& whole) {
  return Lifter(function, outlined, whole).run(root);
}

ir::Function function_of(const ir::Function& source, const ir::Region& region, std::span<const ir::ValueId> captures) {
  ir::Function function;
  function.name = "main";
  ir::Builder builder(function);
  ir::Cloner cloner(source, builder);
  ir::Values arguments;
  for (const ir::ValueId argument : region.arguments)
    arguments.push_back(builder.add_parameter(source.type_of(argument)));
  for (const ir::ValueId capture : captures) cloner.bind(capture, builder.add_parameter(source.type_of(capture)));
  builder.finish(cloner.splice(region, arguments));
  return function;
}

}  // namespace msc::specialize
