// One backward walk does the work. A value is *live* once the walk has met a use of it, so the first use that it meets
// is the last to run: that one consumes the value or is followed by its release, and any other consumer retains it.
#include "middle/bufferize/bufferize.h"

#include <algorithm>
#include <ranges>

#include "middle/bufferize/conventions.h"
#include "middle/bufferize/frame.h"
#include "middle/ir/edit.h"
#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"
#include "support/extend.h"

namespace msc::bufferize {
namespace {

using enum ir::Opcode;
using ir::Target;
using ir::ValueId;
using ir::Values;

// In elements. A frame is held for a whole call, so a larger value is allocated only while it is needed. But CUDA's
// libraries work in place only at fixed addresses, which only the frame of a function that runs once has.
std::int64_t largest_in_frame(const ir::Module& module, const ir::Function& function, Target target) {
  if (target == Target::Reference) return 0;
  return std::int64_t{target == Target::Cuda && runs_once(module, function) ? 512 : 8} << 20;
}

// Whether the kernel has read each element of the input for the last time when it writes that element of the result.
bool can_overwrite(const fuse::Kernel& kernel, std::size_t result, ValueId input) {
  if (std::ranges::count(kernel.results, input, &fuse::Result::base) != 0) return false;
  if (const std::optional<fuse::Product>& product = kernel.product)
    return product->a.tensor != input && product->b.tensor != input && product->addend->map == product->c;
  if (std::ranges::count(kernel.outputs, result, &fuse::Output::result) != 1) return false;
  const fuse::Output& output = *std::ranges::find(kernel.outputs, result, &fuse::Output::result);
  const bool is_last_stage = kernel.nodes[output.node].stage + 1 == kernel.stage_count();
  return !output.combine && is_last_stage && output.axes == kernel.all_axes() &&
         std::ranges::all_of(kernel.nodes, [&](const fuse::Node& node) {
           return node.kind != fuse::Node::Kind::Load || node.access.tensor != input || node.access.map == output.map;
         });
}

class Bufferizer {
 public:
  Bufferizer(ir::Function& function, Target target, std::int64_t largest_in_frame)
      : function_(function),
        target_(target),
        sizes_(function),
        kernels_(derive_kernels()),
        frame_(function, kernels_, largest_in_frame),
        live_(function.values.size()) {}

  void run() { rewrite(function_.body, {}, {}); }

 private:
  bool needs_destinations(const ir::Op& op) const {
    const auto is_small = [&](ValueId result) { return in_registers(function_.type_of(result)); };
    return target_ != Target::Reference && takes_destinations(op) && !std::ranges::all_of(op.results, is_small);
  }

  KernelForms derive_kernels() {
    KernelForms kernels;
    walk(function_, function_.body, [&](ir::OpId id, const ir::Op& op) {
      if (op.code == Kernel && needs_destinations(op)) kernels.emplace(id, fuse::derive_kernel(function_, op, sizes_));
    });
    return kernels;
  }

  bool is_counted(ValueId value) const {
    return bufferize::is_counted(function_, value, target_) && !frame_.holds(value);
  }
  auto live(ValueId value) { return live_[static_cast<std::size_t>(value)]; }

  // The region's operations are collected last to first, and then turned round.
  // `owner` is the operation that has the region, and `inherited` what the region must consume from outside.
  void rewrite(ir::Region& region, ir::OpId owner, const Values& inherited) {
    std::vector<ir::OpId> outer = std::exchange(unvisited_, std::exchange(region.ops, {}));
    for (ValueId& value : region.yields | std::views::reverse) consume(value);
    while (!unvisited_.empty()) {
      const ir::OpId id = unvisited_.back();
      unvisited_.pop_back();
      location_ = function_[id].location;
      release(function_[id].code == Test ? visit_test(function_[id], owner) : visit(id), region);
      region.ops.push_back(id);
    }
    Values unused;
    borrow(inherited, unused);
    borrow(region.arguments, unused);
    release(std::move(unused), region);
    std::ranges::reverse(region.ops);
    unvisited_ = std::move(outer);
  }

  // Returns what to release after the operation.
  Values visit(ir::OpId id) {
    ir::Op& op = function_[id];
    if (needs_destinations(op)) add_destinations(id);
    if (target_ != Target::Reference && ir::primitive(op.code).is(ir::kPartialWrite) &&
        !in_registers(function_.type_of(op.results[0])))
      op.operands[0] = make_unique(op.operands[0], op.results[0]);

    Values dying;
    for (std::size_t i = 0; i < op.operands.size(); ++i)
      if (!consumes(op, i)) borrow({&op.operands[i], 1}, dying);
    if (!op.regions.empty()) {
      Values captured = captured_values(function_, op);
      if (op.code == Kernel)  // Its region may name a destination, which it consumes.
        for (const ValueId destination : op.operands) std::erase(captured, destination);
      borrow(captured, dying);
    }
    if (op.code == If) {
      for (ir::Region& arm : op.regions) {
        for (const ValueId value : dying) live(value) = false;
        rewrite(arm, id, dying);
      }
      dying.clear();
    }
    if (op.code == Loop) rewrite(op.regions[0], id, {});

    location_ = op.location;
    borrow(op.results, dying);
    for (const ValueId result : op.results) frame_.vacate(result);
    for (std::size_t i = op.operands.size(); i-- > 0;)
      if (consumes(op, i)) consume(op.operands[i]);
    return dying;
  }

  // A test consumes its operands only if it leaves the loop, and must then leave nothing behind. So the references that
  // the iteration holds for its body become further results of the loop, which are released after it.
  Values visit_test(ir::Op& test, ir::OpId loop) {
    Values held = function_[loop].regions[0].arguments;
    for (const ir::OpId id : unvisited_) extend(held, function_[id].results);
    for (ValueId& passed : std::span(test.operands).subspan(1))
      if (is_counted(passed) && std::erase(held, passed) == 0)
        passed = add(Retain, {passed}, function_.type_of(passed));
    Values dying;
    borrow(test.operands, dying);
    for (const ValueId value : held) {
      if (!live(value)) continue;
      test.operands.push_back(value);
      add_result(function_, loop, function_.type_of(value));
    }
    live_.resize(function_.values.size());
    return dying;
  }

  // Adds to `dying` those for which this is the last use.
  void borrow(std::span<const ValueId> values, Values& dying) {
    for (const ValueId value : values) {
      if (frame_.holds(value)) frame_.occupy(value);
      if (!is_counted(value) || live(value)) continue;
      live(value) = true;
      dying.push_back(value);
    }
  }

  void consume(ValueId& value) {
    if (!is_counted(value)) return;
    if (live(value)) value = add(Retain, {value}, function_.type_of(value));
    live(value) = true;
  }

  void release(Values values, ir::Region& reversed) {
    if (!values.empty()) reversed.ops.push_back(new_op(function_, Release, std::move(values), {}, {}, location_));
  }

  // Puts an operation before the one that is being visited. The walk comes to it next.
  ValueId add(ir::Opcode code, Values operands, const ir::Type* type, ir::Attributes attributes = {}) {
    unvisited_.push_back(new_op(function_, code, std::move(operands), {type}, std::move(attributes), location_));
    live_.resize(function_.values.size());
    return function_[unvisited_.back()].results[0];
  }

  // Destinations.

  ValueId make_unique(ValueId base, ValueId result) {
    return add(MakeUnique, {base}, function_.type_of(in_registers(function_.type_of(base)) ? result : base));
  }

  void add_destinations(ir::OpId id) {
    ir::Op& op = function_[id];
    const fuse::Kernel* kernel = op.code == Kernel ? &kernels_.at(id) : nullptr;
    Values candidates = kernel ? dying_inputs(*kernel) : Values();
    for (std::size_t i = 0; i < op.results.size(); ++i) {
      const ValueId result = op.results[i];
      const ir::Type* type = function_.type_of(result);
      if (in_registers(type)) {
        op.operands.push_back(new_undef(function_, type));
      } else if (kernel && kernel->results[i].base) {
        op.operands.push_back(take_base(op, *kernel, i));
      } else {
        const auto reused =
            std::ranges::find_if(candidates, [&](ValueId input) { return can_reuse(input, *kernel, i, result); });
        op.operands.push_back(reused == candidates.end() ? new_storage(result) : reused_storage(result, *reused));
        if (reused != candidates.end()) candidates.erase(reused);
      }
    }
  }

  // The kernel's region goes on to name the unique buffer, unless it still needs the old contents.
  ValueId take_base(ir::Op& op, const fuse::Kernel& kernel, std::size_t result) {
    const ValueId base = *kernel.results[result].base, unique = make_unique(base, op.results[result]);
    const bool is_needed =
        std::ranges::count(kernel.inputs(), base) != 0 ||
        std::ranges::count(std::span(kernel.results).subspan(result + 1), base, &fuse::Result::base) != 0;
    if (is_counted(base) && !is_needed) substitute(function_, op.regions[0], {{base, unique}});
    return unique;
  }

  // The inputs that die at the kernel, and that it reads under one name only.
  Values dying_inputs(const fuse::Kernel& kernel) {
    const Values inputs = kernel.inputs();
    Values candidates;
    for (const ValueId input : inputs) {
      const auto is_alias = [&](ValueId other) { return frame_.root(other) == frame_.root(input); };
      if (frame_.holds(input) ? !frame_.has_slot(input) && std::ranges::count_if(inputs, is_alias) == 1
                              : is_counted(input) && !live(input))
        candidates.push_back(input);
    }
    return candidates;
  }

  bool can_reuse(ValueId input, const fuse::Kernel& kernel, std::size_t position, ValueId result) {
    return frame_.holds(input) == frame_.holds(result) &&
           function_.type_of(input)->dtype == function_.type_of(result)->dtype &&
           sizes_.refine(sizes_.shape(input), kernel.results[position].shape) && can_overwrite(kernel, position, input);
  }

  ValueId new_storage(ValueId result) {
    const ir::Type* type = function_.type_of(result);
    if (frame_.holds(result)) return add(FrameSlot, {}, type, {{frame_.occupy(result)}});
    return type->is_static() ? add(Alloc, {}, type) : new_undef(function_, type);
  }

  ValueId reused_storage(ValueId result, ValueId input) {
    if (!frame_.holds(result)) return add(Reuse, {input}, function_.type_of(input));
    frame_.hand_over(result, input);
    return new_storage(result);
  }

  ir::Function& function_;
  Target target_;
  ir::Sizes sizes_;
  KernelForms kernels_;
  FrameLayout frame_;
  std::vector<bool> live_;           // By value. Only counted values are ever live.
  std::vector<ir::OpId> unvisited_;  // The operations of the innermost region that come before the one being visited.
  const ir::Location* location_ = nullptr;
};

}  // namespace

void bufferize(ir::Module& module, Target target) {
  for (ir::Function& function : module.functions)
    Bufferizer(function, target, largest_in_frame(module, function, target)).run();
}

}  // namespace msc::bufferize
