#include "middle/plan/plan.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "middle/ir/walk.h"

namespace msc::plan {
namespace {

using ir::Opcode;
using ir::ValueId;

std::int64_t frame_bytes_of(const ir::Type* type) {
  const std::int64_t bytes = type->count() * static_cast<std::int64_t>(ir::size_of(type->dtype));
  return (bytes + kFrameAlignment - 1) / kFrameAlignment * kFrameAlignment;
}

// Whether the kernel has read each element of the input for the last time when it writes that of the output.
bool can_overwrite(const fuse::Kernel& kernel, const fuse::Output& output, ValueId input) {
  if (output.combine || kernel.results[output.result].base) return false;
  const bool is_last_stage = kernel.nodes[output.node].stage + 1 == kernel.stage_count();
  return is_last_stage && output.axes == kernel.all_axes() &&
         std::ranges::all_of(kernel.nodes, [&](const fuse::Node& node) {
           return node.kind != fuse::Node::Kind::Load || node.access.tensor != input || node.access.map == output.map;
         });
}

class Planner {
 public:
  Planner(const ir::Function& function, FunctionPlan& plan, std::int64_t largest_frame_value)
      : function_(function),
        plan_(plan),
        largest_frame_value_(largest_frame_value),
        escapes_(function.values.size()),
        frame_deaths_(function.ops.size()) {
    plan.deaths.resize(function.ops.size());
    for (const ir::ValueInfo& value : function.values)
      plan.homes.push_back(in_registers(value.type) ? Home::Registers : Home::RefCounted);
  }

  void run() {
    find_escapes(function_.body);
    choose_homes(function_.body);
    find_deaths(function_.body, {});
    lay_out(function_.body);
  }

 private:
  static std::size_t index(auto id) { return static_cast<std::size_t>(id); }

  // Backward, so that a Reshape passes on what becomes of its result.
  void find_escapes(const ir::Region& region) {
    for (const ValueId value : region.yields) escapes_[index(value)] = true;
    for (std::size_t i = region.ops.size(); i-- > 0;) {
      const ir::Op& op = function_[region.ops[i]];
      if (op.code == Opcode::Kernel) {
        const fuse::Kernel& kernel = plan_.kernels[region.ops[i]] = fuse::derive_kernel(function_, op, plan_.sizes);
        for (const fuse::Result& result : kernel.results)
          if (result.base) escapes_[index(*result.base)] = true;
        continue;
      }
      for (const ir::Region& inner : op.regions) find_escapes(inner);
      const bool renames = op.code == Opcode::Reshape && function_.type_of(op.results[0])->is_static();
      if (op.code == Opcode::Dim || is_routine(op) || (renames && !escapes_[index(op.results[0])])) continue;
      for (const ValueId operand : op.operands) escapes_[index(operand)] = true;
    }
  }

  void choose_homes(const ir::Region& region) {
    for (const ir::OpId id : region.ops) {
      const ir::Op& op = function_[id];
      if (op.code == Opcode::Reshape && plan_.home(op.operands[0]) == Home::Frame) {
        plan_.homes[index(op.results[0])] = Home::Frame;
        roots_[op.results[0]] = root(op.operands[0]);
      }
      if (op.code != Opcode::Kernel && !is_routine(op)) {
        for (const ir::Region& inner : op.regions) choose_homes(inner);
        continue;
      }
      for (std::size_t i = 0; i < op.results.size(); ++i) {
        const ValueId result = op.results[i];
        const ir::Type* type = function_.type_of(result);
        const bool fits = type->count() > 0 && type->count() <= largest_frame_value_ / 8;
        const bool has_base = op.code == Opcode::Kernel && plan_.kernels[id].results[i].base;
        if (fits && !in_registers(type) && !escapes_[index(result)] && !has_base)
          plan_.homes[index(result)] = Home::Frame;
      }
    }
  }

  // The value whose storage a Frame value names.
  ValueId root(ValueId value) const {
    const auto found = roots_.find(value);
    return found == roots_.end() ? value : found->second;
  }

  void find_deaths(const ir::Region& region, const ir::Values& inherited) {
    std::unordered_set<ValueId> awaiting(inherited.begin(), inherited.end());
    awaiting.insert(region.arguments.begin(), region.arguments.end());
    for (const ir::OpId id : region.ops) awaiting.insert(function_[id].results.begin(), function_[id].results.end());
    for (const ValueId value : region.yields) awaiting.erase(value);

    for (std::size_t i = region.ops.size(); i-- > 0;) {
      const ir::OpId id = region.ops[i];
      const ir::Op& op = function_[id];
      ir::Values& deaths = plan_.deaths[index(id)];
      const auto use = [&](const ir::Values& values) {
        for (const ValueId value : values)
          if (plan_.home(value) != Home::Registers && awaiting.erase(root(value)) != 0)
            (plan_.home(value) == Home::Frame ? frame_deaths_[index(id)] : deaths).push_back(root(value));
      };
      use(op.operands);
      if (!op.regions.empty()) use(ir::captured_values(function_, op));
      if (op.code != Opcode::Kernel)
        for (const ir::Region& inner : op.regions) find_deaths(inner, op.code == Opcode::If ? deaths : ir::Values());
      use(op.results);
    }

    for (const ir::Values* owned : {&inherited, &region.arguments})
      for (const ValueId value : *owned)
        if (awaiting.contains(value) && plan_.home(value) == Home::RefCounted) plan_.unused[&region].push_back(value);
  }

  // The smallest gap that fits, else the end of the frame.
  std::int64_t allocate(std::int64_t bytes) {
    std::int64_t best = -1, best_gap = 0, end = 0;
    for (const auto& [offset, size] : slots_) {
      const std::int64_t gap = offset - end;
      if (gap >= bytes && (best < 0 || gap < best_gap)) {
        best = end;
        best_gap = gap;
      }
      end = offset + size;
    }
    if (best < 0) best = end;
    slots_[best] = bytes;
    plan_.frame_bytes = std::max(plan_.frame_bytes, best + bytes);
    return best;
  }

  // A dying input whose storage a kernel's result can take.
  std::optional<ValueId> find_donor(ir::OpId id, std::size_t result, const ir::Values& dying) {
    const fuse::Kernel& kernel = plan_.kernels[id];
    const ValueId value = function_[id].results[result];
    const ir::Values inputs = kernel.inputs();
    const auto output = std::ranges::find(kernel.outputs, result, &fuse::Output::result);
    for (const ValueId input : inputs) {
      const auto same_storage = [&](ValueId other) { return root(other) == root(input); };
      const auto is_base = [&](const fuse::Result& other) { return other.base == input; };
      if (std::ranges::count(dying, root(input)) == 0 || std::ranges::count_if(inputs, same_storage) > 1) continue;
      if (function_.type_of(input)->dtype != function_.type_of(value)->dtype) continue;
      if (!plan_.sizes.refine(plan_.sizes.shape(input), kernel.results[result].shape)) continue;
      if (std::ranges::any_of(kernel.results, is_base)) continue;
      if (const std::optional<fuse::Product>& product = kernel.product) {
        const bool is_factor = product->a.tensor == input || product->b.tensor == input;
        if (!is_factor && product->addend->map == product->c) return root(input);
      } else if (std::ranges::count(kernel.outputs, result, &fuse::Output::result) == 1 &&
                 can_overwrite(kernel, *output, input)) {
        return root(input);
      }
    }
    return std::nullopt;
  }

  void place_results(ir::OpId id) {
    const ir::Op& op = function_[id];
    ir::Values counted = plan_.dying(id);
    for (std::size_t i = 0; i < op.results.size(); ++i) {
      const ValueId result = op.results[i];
      if (plan_.home(result) == Home::Registers) continue;
      ir::Values& dying = plan_.home(result) == Home::Frame ? frame_deaths_[index(id)] : counted;
      const std::optional<ValueId> donor = is_routine(op) ? std::nullopt : find_donor(id, i, dying);
      if (donor) std::erase(dying, *donor);
      if (plan_.home(result) == Home::Frame) {
        plan_.offsets[result] = donor ? plan_.offsets.at(*donor) : allocate(frame_bytes_of(function_.type_of(result)));
      } else if (donor) {
        plan_.overwrites[result] = *donor;
      }
    }
  }

  void lay_out(const ir::Region& region) {
    for (const ir::OpId id : region.ops) {
      const ir::Op& op = function_[id];
      if (op.code == Opcode::Kernel || is_routine(op)) {
        place_results(id);
      } else if (op.code == Opcode::Reshape && plan_.home(op.results[0]) == Home::Frame) {
        plan_.offsets[op.results[0]] = plan_.offsets.at(op.operands[0]);
      } else {
        for (const ir::Region& inner : op.regions) lay_out(inner);
      }
      for (const ValueId value : frame_deaths_[index(id)]) slots_.erase(plan_.offsets.at(value));
    }
  }

  const ir::Function& function_;
  FunctionPlan& plan_;
  std::int64_t largest_frame_value_;
  std::vector<bool> escapes_;
  std::unordered_map<ValueId, ValueId> roots_;
  std::vector<ir::Values> frame_deaths_;
  std::map<std::int64_t, std::int64_t> slots_;  // The sizes of those in use, by offset.
};

}  // namespace

bool in_registers(const ir::Type* type) {
  return type->is_tensor() && !ir::is_complex(type->dtype) && type->count() >= 1 && type->count() <= kRegisterElements;
}

FunctionPlan plan_function(const ir::Function& function, std::int64_t largest_frame_value) {
  FunctionPlan plan(function);
  Planner(function, plan, largest_frame_value).run();
  return plan;
}

}  // namespace msc::plan
