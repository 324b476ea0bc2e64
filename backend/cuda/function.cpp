// Regions, control flow, tapes and effects, as the control thread's code.
#include <algorithm>

#include "backend/cuda/control.h"
#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"
#include "support/bug.h"

namespace msc::cuda {
namespace {

using ir::Opcode;
using ir::ValueId;

class FunctionWriter {
 public:
  FunctionWriter(Unit& unit, const ir::Function& function)
      : function_(function), control_(unit, function), values_(control_.values) {}

  void write(std::size_t index) {
    control_.get(function_.body.arguments);
    ValueSet owned = write_region(function_.body, {}, nullptr);
    control_.put(function_.body.yields, function_.result_types, &owned, exit_);
    control_.release(owned);
    line("leave(m);");
    control_.finish(index);
  }

 private:
  void line(std::string_view text) { control_.line(text); }

  void add_counted(ValueSet& set, std::span<const ValueId> candidates) const {
    for (const ValueId value : candidates)
      if (values_.is_counted(value)) set.insert(value);
  }

  // Gives what the region still owns at its end.
  ValueSet write_region(const ir::Region& region, ValueSet owned, const ir::Op* loop) {
    const ir::Region* const outer = std::exchange(control_.region, &region);
    add_counted(owned, region.arguments);
    if (const auto unused = values_.plan.unused.find(&region); unused != values_.plan.unused.end()) {
      ValueSet dead;
      for (const ValueId value : unused->second)
        if (owned.erase(value) != 0) dead.insert(value);
      control_.release(dead);
    }
    for (const ir::OpId id : region.ops) {
      const ir::Op& op = function_[id];
      if (op.code == Opcode::Test) write_test(op, *loop, owned);
      ValueSet dying;
      ValueSet unused_results;
      add_counted(owned, op.results);
      for (const ValueId value : values_.plan.dying(id)) {
        owned.erase(value);
        (std::ranges::count(op.results, value) != 0 ? unused_results : dying).insert(value);
      }
      write_op(id, dying);
      control_.release(dying);
      control_.release(unused_results);
    }
    control_.region = outer;
    return owned;
  }

  void write_op(ir::OpId id, ValueSet& dying) {
    const ir::Op& op = function_[id];
    switch (op.code) {
      case Opcode::Kernel: return emit_kernel(control_, id, dying);
      case Opcode::If: return write_if(op, dying);
      case Opcode::Loop: return write_loop(op, dying);
      case Opcode::Test: return;
      case Opcode::Call: return write_call(op, dying);
      case Opcode::Push: return write_push(op, dying);
      case Opcode::Pop: return write_pop(op);
      case Opcode::Print: return control_.perform_on_host(op);
      case Opcode::HostCall:
        return plan::is_routine(op) ? emit_convolution(control_, op) : control_.perform_on_host(op);
      case Opcode::Poll: return write_poll(op);
      case Opcode::Raise: return control_.fail(op);
      case Opcode::Check: return control_.require(values_.name(op.operands[0]), op);
      default:
        if (!ir::primitive(op.code).is_tensor_primitive())
          bug(format("'{}' reached the CUDA back end", name_of(op.code)));
        return emit_primitive(control_, op, dying);
    }
  }

  void assign_all(std::span<const ValueId> targets, std::span<const ValueId> sources, ValueSet& dying,
                  const ir::Op& op) {
    for (std::size_t i = 0; i < targets.size(); ++i)
      control_.assign(values_.name(targets[i]), values_.type(targets[i]), sources[i], dying, op);
  }

  void write_if(const ir::Op& op, ValueSet& dying) {
    const std::string tag = values_.name(op.operands[0]);
    for (std::size_t arm = 0; arm < op.regions.size(); ++arm) {
      const bool is_last = arm + 1 == op.regions.size();
      line(format("{}{}{{", arm == 0 ? "" : "} else ", is_last ? "" : format("if ({} == {}) ", tag, arm)));
      ValueSet owned = write_region(op.regions[arm], dying, nullptr);
      assign_all(op.results, op.regions[arm].yields, owned, op);
      control_.release(owned);
    }
    line("}");
    dying.clear();
  }

  void write_loop(const ir::Op& op, ValueSet& dying) {
    const ir::Region& region = op.regions[0];
    ValueSet borrowed;
    for (const ValueId value : captured_values(function_, op))
      if (dying.erase(value) != 0) borrowed.insert(value);
    assign_all(region.arguments, op.operands, dying, op);
    control_.release(std::exchange(dying, borrowed));

    const Control::LoopStart start = control_.begin_loop();
    line("for (;;) {");
    ValueSet owned = write_region(region, {}, &op);
    line("{");  // All at once: a carry's next value may be another's present one.
    for (std::size_t i = 0; i < region.yields.size(); ++i) {
      const ir::Type* type = values_.type(region.arguments[i]);
      line(format("{} next{};", value_type(type), i));
      control_.assign(format("next{}", i), type, region.yields[i], owned, op);
    }
    control_.release(owned);
    for (std::size_t i = 0; i < region.yields.size(); ++i)
      line(format("{} = next{};", values_.name(region.arguments[i]), i));
    line("}");
    // A wait starts the local count again.
    const char* ticks = control_.begin_loop().waits == start.waits ? "ticks" : "m.ticks";
    stop_if_interrupted(ticks, op);
    line("}");
    control_.end_loop(start);
  }

  void stop_if_interrupted(std::string_view ticks, const ir::Op& op) {
    if (control_.unit.has_polls) return;
    line(format("if (is_interrupted(m, {})) return stop(m, State::Interrupted, {});", ticks, control_.site(op)));
  }

  void write_poll(const ir::Op& op) {
    line(format("{} = {{}};", values_.name(op.results[0])));
    line("if (is_interrupted(m, m.ticks)) {");
    control_.perform_on_host(op);
    line("}");
  }

  void write_test(const ir::Op& test, const ir::Op& loop, ValueSet owned) {
    line(format("if (!{}) {{", values_.name(test.operands[0])));
    assign_all(loop.results, std::span(test.operands).subspan(1), owned, loop);
    control_.release(owned);
    control_.leave_region();
    line("break;");
    line("}");
  }

  void write_call(const ir::Op& op, ValueSet& dying) {
    const std::deque<ir::Function>& functions = control_.unit.module.functions;
    const auto callee = std::ranges::find(functions, op.attributes.name, &ir::Function::name);
    stop_if_interrupted("m.ticks", op);
    control_.put(op.operands, types_of(*callee, callee->body.arguments), &dying, op);
    control_.release(std::exchange(dying, {}));
    control_.end_chain();
    control_.wait(format("enter(m, {0}, Frame{0}::bytes(), {1})", callee - functions.begin(), control_.site(op)));
    control_.get(op.results);
  }

  std::string take_buffer(ValueId value, ValueSet& dying) {
    return dying.erase(value) != 0 ? values_.buffer(value) : format("retain({})", values_.buffer(value));
  }

  // device/control.cuh has the layout of a cell.
  void write_push(const ir::Op& op, ValueSet& dying) {
    const ValueId element = op.operands[1];
    const ir::Type* type = values_.type(element);
    const Strings extents = type->is_tensor() ? values_.extents(element) : Strings();
    const bool is_inside = values_.in_registers(element);
    const std::string cell = values_.buffer(op.results[0]);
    line(format("{} = push(m, {}, {}, {});", cell, take_buffer(op.operands[0], dying),
                is_inside ? "nullptr" : take_buffer(element, dying),
                extents.size() * sizeof(std::int64_t) + (is_inside ? type->count() * size_of(type->dtype) : 0)));
    control_.require_memory(cell, op);
    for (std::size_t axis = 0; axis < extents.size(); ++axis)
      line(format("contents<i64>({})[{}] = {};", cell, axis, extents[axis]));
    if (is_inside) line(format("{} = {};", inside(cell, type), values_.name(element)));
  }

  static std::string inside(const std::string& cell, const ir::Type* type) {
    return format("*reinterpret_cast<{}*>(contents<i64>({}) + {})", value_type(type), cell, type->rank());
  }

  void write_pop(const ir::Op& op) {
    const std::string cell = values_.buffer(op.operands[0]);
    const std::string top = values_.name(op.results[1]);
    const ir::Type* type = values_.type(op.results[1]);
    line(format("{0} = {1} ? retain({1}->rest) : nullptr;", values_.buffer(op.results[0]), cell));
    if (!type->is_tensor()) return line(format("{0}.buffer = {1} ? retain({1}->held) : nullptr;", top, cell));
    if (plan::in_registers(type))
      return line(format("{} = {} ? {} : {}{{}};", top, cell, inside(cell, type), value_type(type)));

    line(format("{0}.buffer = {1} ? element_of(m, {1}, {2}, {3}) : retain({4});", top, cell, type->rank(),
                size_of(type->dtype), values_.undef_buffer(type)));
    control_.require_memory(top + ".buffer", op);
    for (std::size_t axis = 0; axis < type->rank(); ++axis)
      if (type->shape[axis] == ir::kSymbolic)
        line(format("{0} = {1} ? contents<i64>({1})[{2}] : 0;", values_.extents(op.results[1])[axis], cell, axis));
  }

  const ir::Function& function_;
  Control control_;
  Values& values_;
  const ir::Op exit_{Opcode::Call};  // Blamed if there is no memory for a result.
};

}  // namespace

void emit_function(Unit& unit, std::size_t index) { FunctionWriter(unit, unit.module.functions[index]).write(index); }

}  // namespace msc::cuda
