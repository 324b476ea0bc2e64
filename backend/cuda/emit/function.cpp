// Regions, control flow, tapes and effects, as the control thread's code.
#include <algorithm>

#include "backend/cuda/emit/control_code.h"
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
    write_region(function_.body, nullptr);
    control_.put(function_.body.yields, function_.result_types, exit_);
    line("leave(m);");
    values_.ranges.end_operation();
    control_.finish(index);
  }

 private:
  void line(std::string_view text) { control_.line(text); }

  void write_region(const ir::Region& region, const ir::Op* loop) {
    const ir::Region* const outer = std::exchange(control_.region, &region);
    values_.ranges.end_operation();
    for (const ir::OpId id : region.ops) {
      const ir::Op& op = function_[id];
      op.code == Opcode::Test ? write_test(op, *loop) : write_op(op);
      values_.ranges.end_operation();
    }
    control_.region = outer;
  }

  void write_op(const ir::Op& op) {
    switch (op.code) {
      case Opcode::Kernel: return emit_kernel(control_, op);
      case Opcode::Convolution: return emit_convolution(control_, op);
      case Opcode::If: return write_if(op);
      case Opcode::Loop: return write_loop(op);
      case Opcode::Call: return write_call(op);
      case Opcode::Push: return write_push(op);
      case Opcode::Pop: return write_pop(op);
      case Opcode::Print:
      case Opcode::HostCall: return control_.perform_on_host(op);
      case Opcode::Draw:  // The stream is serial, so a GPU would gain nothing.
        control_.perform_on_host(op);
        return control_.release(op.operands[0]);
      case Opcode::Poll: return write_poll(op);
      case Opcode::Raise: return control_.fail(op);
      case Opcode::Check: return control_.require(values_.name(op.operands[0]), op);
      case Opcode::FrameSlot: return;
      case Opcode::Alloc: return control_.allocate(op.results[0], values_.extents(op.results[0]), op);
      case Opcode::Reuse: return control_.allocate(op.results[0], values_.extents(op.operands[0]), op, op.operands[0]);
      case Opcode::MakeUnique: return control_.make_unique(op);
      case Opcode::Retain:
        assign_all(op.results, op.operands, op);
        return line(format("retain({});", values_.buffer(op.results[0])));
      case Opcode::Release:
        for (const ValueId value : op.operands) control_.release(value);
        return;
      default:
        if (!ir::primitive(op.code).is_tensor_primitive())
          bug(format("'{}' reached the CUDA back end", name_of(op.code)));
        return emit_primitive(control_, op);
    }
  }

  void assign_all(std::span<const ValueId> targets, std::span<const ValueId> sources, const ir::Op& op) {
    for (std::size_t i = 0; i < targets.size(); ++i)
      control_.assign(values_.name(targets[i]), values_.type(targets[i]), sources[i], op);
  }

  void write_if(const ir::Op& op) {
    const std::string tag = values_.name(op.operands[0]);
    for (std::size_t arm = 0; arm < op.regions.size(); ++arm) {
      const bool is_last = arm + 1 == op.regions.size();
      line(format("{}{}{{", arm == 0 ? "" : "} else ", is_last ? "" : format("if ({} == {}) ", tag, arm)));
      write_region(op.regions[arm], nullptr);
      assign_all(op.results, op.regions[arm].yields, op);
    }
    line("}");
  }

  void write_loop(const ir::Op& op) {
    const ir::Region& region = op.regions[0];
    assign_all(region.arguments, op.operands, op);
    values_.ranges.end_operation();

    const LiveRanges::Point start = values_.ranges.now();
    line("for (;;) {");
    write_region(region, &op);
    line("{");  // All at once: a carry's next value may be another's present one.
    for (std::size_t i = 0; i < region.yields.size(); ++i) {
      const ir::Type* type = values_.type(region.arguments[i]);
      line(format("{} next{};", value_type(type), i));
      control_.assign(format("next{}", i), type, region.yields[i], op);
    }
    for (std::size_t i = 0; i < region.yields.size(); ++i)
      line(format("{} = next{};", values_.name(region.arguments[i]), i));
    line("}");
    // A wait starts the local count again.
    stop_if_interrupted(values_.ranges.now().waits == start.waits ? "ticks" : "m.ticks", op);
    line("}");
    values_.ranges.end_operation();
    values_.ranges.end_loop(start);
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

  void write_test(const ir::Op& test, const ir::Op& loop) {
    line(format("if (!{}) {{", values_.name(test.operands[0])));
    assign_all(loop.results, std::span(test.operands).subspan(1), loop);
    control_.leave_region();
    line("break;");
    line("}");
  }

  void write_call(const ir::Op& op) {
    const std::deque<ir::Function>& functions = control_.unit.module.functions;
    const auto callee = std::ranges::find(functions, op.attributes.name, &ir::Function::name);
    stop_if_interrupted("m.ticks", op);
    control_.put(op.operands, types_of(*callee, callee->body.arguments), op);
    control_.end_chain();
    control_.wait(format("enter(m, {0}, Frame{0}::bytes(), {1})", callee - functions.begin(), control_.site(op)));
    control_.get(op.results);
  }

  // device/control.cuh has the layout of a cell.
  void write_push(const ir::Op& op) {
    const ValueId element = op.operands[1];
    const ir::Type* type = values_.type(element);
    const Strings extents = type->is_tensor() ? values_.extents(element) : Strings();
    const bool is_inside = values_.in_registers(element);
    const std::string cell = values_.buffer(op.results[0]);
    line(format("{} = push(m, {}, {}, {});", cell, values_.buffer(op.operands[0]),
                is_inside ? "nullptr" : values_.buffer(element),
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
    line(format("{0} = {1} ? retain({1}->rest) : nullptr;", values_.buffer(op.results[0]), cell));
    write_top(op, cell);
    control_.release(op.operands[0]);
  }

  void write_top(const ir::Op& op, const std::string& cell) {
    const std::string top = values_.name(op.results[1]);
    const ir::Type* type = values_.type(op.results[1]);
    if (!type->is_tensor()) return line(format("{0}.buffer = {1} ? retain({1}->held) : nullptr;", top, cell));
    if (bufferize::in_registers(type))
      return line(format("{} = {} ? {} : {}{{}};", top, cell, inside(cell, type), value_type(type)));

    line(format("{0}.buffer = {1} ? element_of(m, {1}, {2}, {3}) : retain({4});", top, cell, type->rank(),
                size_of(type->dtype), values_.undef_buffer(type)));
    control_.require_memory(top + ".buffer", op);
    for (std::size_t axis = 0; axis < type->rank(); ++axis)
      if (type->shape[axis] == ir::kSymbolic)
        line(format("{0} = {1} ? contents<i64>({1})[{2}] : 0;", values_.extents(op.results[1])[axis], cell, axis));
  }

  const ir::Function& function_;
  ControlCode control_;
  Values& values_;
  const ir::Op exit_{Opcode::Call};  // Blamed if there is no memory for a result.
};

}  // namespace

void emit_function(Unit& unit, std::size_t index) { FunctionWriter(unit, unit.module.functions[index]).write(index); }

}  // namespace msc::cuda
