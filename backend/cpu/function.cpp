#include "backend/cpu/function.h"

#include <algorithm>
#include <cstddef>
#include <numbers>

#include "backend/cpu/checks.h"
#include "backend/cpu/commit.h"
#include "backend/cpu/draws.h"
#include "backend/cpu/elements.h"
#include "backend/cpu/kernel_call.h"
#include "backend/cpu/math.h"
#include "backend/cpu/tapes.h"
#include "backend/runtime/profile.h"
#include "middle/fuse/roles.h"
#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"
#include "support/bug.h"

namespace msc::cpu {
namespace {

using ir::Opcode;
using ir::ValueId;
using runtime::Context;

// Optimizing takes more than linear time.
constexpr std::size_t kMostOptimizedInstructions = 40'000;
constexpr std::size_t kAlwaysOptimizedInstructions = 1000;
constexpr std::int64_t kLeastCallPoints = 64;  // A kernel of that size dwarfs the code that calls it.
constexpr int kScalarOpsPerCall = 16;

std::size_t word_count(IrTypes types) {
  std::size_t count = 0;
  for (const ir::Type* type : types) count += runtime::word_count(type);
  return count;
}

// Whether the region's own code may take a fair share of its time, as opposed to the kernels that it always calls.
// Inner loops answer for themselves.
bool is_mostly_scalar(const ir::Function& function, const ir::Region& region) {
  int balance = 0;
  for (const ir::OpId id : region.ops) {
    const ir::Op& op = function[id];
    if (op.code == Opcode::Loop) {
      balance -= kScalarOpsPerCall;
    } else if (op.code == Opcode::Kernel) {
      const bool is_large = std::ranges::any_of(op.regions[0].ops, [&](ir::OpId inner) {
        const std::int64_t count = function.type_of(function[inner].results[0])->count();
        return count == ir::kSymbolic || count >= kLeastCallPoints;
      });
      balance += is_large ? -kScalarOpsPerCall : 1;
    } else if (op.code != Opcode::Push && op.code != Opcode::Pop && !bufferize::is_buffer_op(op)) {
      ++balance;
      const auto is_work = [&](ir::OpId inner) { return !bufferize::is_buffer_op(function[inner]); };
      for (const ir::Region& arm : op.regions)
        balance += is_mostly_scalar(function, arm) ? std::ranges::count_if(arm.ops, is_work) : 0;
    }
  }
  return balance >= 0;
}

class FunctionWriter {
 public:
  FunctionWriter(Unit& unit, const ir::Function& function) : function_(function), code_(unit, function) {}

  Definition run() && {
    bool repeats = is_called(), is_scalar = is_called() && is_mostly_scalar(function_, function_.body);
    ir::walk(function_, function_.body, [&](ir::OpId, const ir::Op& op) {
      repeats |= op.code == Opcode::Loop;
      is_scalar |= op.code == Opcode::Loop && is_mostly_scalar(function_, op.regions[0]);
      if (op.code == Opcode::Sin || op.code == Opcode::Cos) circular_.emplace(op.operands[0], op.code);
    });
    interrupt_ = code_.load(Scalar::Pointer, code_.field(code_.context(), offsetof(Context, interrupt)));
    if (code_.unit.is_recursive(function_)) {
      check_depth();
    } else if (&function_ == &code_.unit.module.entry()) {
      commit_point_ = commit_point(function_, code_.sizes);
    }
    const Values results = write_region(function_.body, function_.result_types);
    const std::string name = code_.unit.symbol_of(function_);
    Definition definition = std::move(code_).finish(results);
    definition.name = name;
    definition.optimize =
        repeats && definition.instructions <= (is_scalar ? kMostOptimizedInstructions : kAlwaysOptimizedInstructions);
    return definition;
  }

 private:
  bool is_called() const { return code_.unit.is_recursive(function_) || &function_ != &code_.unit.module.entry(); }

  std::vector<const ir::Type*> types(std::span<const ValueId> values) const { return ir::types_of(function_, values); }

  // Returns the parts of its yields.
  Values write_region(const ir::Region& region, IrTypes yielded) {
    const auto outer_sines = sines_and_cosines_;
    for (const ir::OpId id : region.ops) {
      const ir::Op& op = function_[id];
      code_.begin_operation(op.location);
      if (id == commit_point_) code_.call({}, "msc_commit", {code_.context()});
      if (runtime::is_profiling()) mark_for_profile(op);
      write_operation(op);
    }
    sines_and_cosines_ = outer_sines;
    return code_.take(region.yields, yielded);
  }

  // A kernel's time is divided among its operations by their cost, and a product's goes to the MatMul.
  void mark_for_profile(const ir::Op& op) {
    constexpr double kProductCost = 1000;
    std::vector<runtime::Share> shares{{op.location, 1}};
    if (op.code == Opcode::Kernel) {
      walk(function_, op.regions[0], [&](ir::OpId, const ir::Op& inner) {
        shares.push_back(
            {inner.location, inner.code == Opcode::MatMul ? kProductCost : ir::primitive(inner.code).cost});
      });
    }
    const Value position =
        code_.load(Scalar::Pointer, code_.field(code_.context(), offsetof(Context, profile_position)));
    code_.emit({}, "store volatile ", index(runtime::add_profile_mark(std::move(shares))), ", ", position, ", align 8");
  }

  void write_operation(const ir::Op& op) {
    switch (op.code) {
      case Opcode::Kernel: return call_kernel(code_, op, is_called() || !exits_.empty());
      case Opcode::If: return write_if(op);
      case Opcode::Loop: return write_loop(op);
      case Opcode::Test: return write_test(op);
      case Opcode::Call: return write_call(op);
      case Opcode::Push: return write_push(code_, op);
      case Opcode::Pop: return write_pop(code_, op);
      case Opcode::Draw:
        return has_static_shapes(function_, op) ? write_draw(code_, op) : code_.define(op.results, perform(op));
      case Opcode::Reshape: return write_reshape(op);
      case Opcode::Dim: return code_.define(op.results[0], {code_.extent(op.operands[0], op.attributes.axis())});
      case Opcode::Check: return code_.require(code_.borrow(op.operands[0])[0], [&] { perform(op); });
      case Opcode::Poll: return write_poll(op);
      case Opcode::FrameSlot: return;
      case Opcode::Alloc: return code_.define(op.results[0], {code_.allocate(bytes_of(op.results[0]))});
      case Opcode::Reuse: return write_exchange("msc_reuse", op);
      case Opcode::MakeUnique: return write_exchange("msc_make_unique", op);
      case Opcode::Retain: return write_retain(op);
      case Opcode::Release: return write_release(op);
      default: break;
    }
    if (!op.regions.empty()) bug("a transformation reached the back end");
    const auto in_registers = [&](ValueId value) { return bufferize::in_registers(function_.type_of(value)); };
    if (fuse::has_scalar_code(function_, op) && std::ranges::all_of(op.operands, in_registers))
      return write_arithmetic(op);
    code_.define(op.results, perform(op));
  }

  // Hands the operation to the runtime, which consumes every operand, even one that the operation only borrows.
  Values perform(const ir::Op& op) {
    for (std::size_t i = 0; i < op.operands.size(); ++i)
      if (!bufferize::consumes(op, i) && bufferize::is_counted(function_, op.operands[i], ir::Target::Cpu))
        code_.retain(code_.borrow(op.operands[i])[0]);
    const auto operands = std::span(op.operands).subspan(op.code == Opcode::Check ? 1 : 0);
    const runtime::Site site{op.code, op.attributes, op.location, types(operands), types(op.results)};
    const Value words = code_.words(std::max(word_count(site.operands), word_count(site.results)));
    code_.write_words(site.operands, code_.take(operands, site.operands), words);
    code_.call_for_status("msc_perform", {code_.context(), index(code_.unit.add_site(site)), words});
    return code_.read_words(site.results, words);
  }

  // Buffers.

  Value bytes_of(ValueId value) { return code_.byte_count(function_.type_of(value)->dtype, code_.sizes.shape(value)); }

  Value is_unique(const Value& buffer) {
    static_assert(offsetof(runtime::Buffer, references) == 0 && offsetof(ir::Storage, references) == 0);
    const Value storage = code_.load(Scalar::Pointer, code_.field(buffer, offsetof(runtime::Buffer, storage)));
    const Value either = code_.binary("or", code_.load(Scalar::I64, buffer), code_.load(Scalar::I64, storage));
    return code_.compare("eq", either, index(1));
  }

  // The result has the operand's extents, and the buffer that the routine gives for the operand's.
  void write_exchange(std::string_view routine, const ir::Op& op) {
    Values parts = code_.take(op.operands[0], function_.type_of(op.results[0]));
    const auto ask = [&] { return Values{code_.call_for_buffer(routine, {parts[0], bytes_of(op.operands[0])})}; };
    const auto keep = [&] { return Values{parts[0]}; };
    // After the first trip of a loop, a buffer is nearly always unique already.
    const bool tests_first = op.code == Opcode::MakeUnique && !exits_.empty();
    parts[0] = (tests_first ? code_.choose(is_unique(parts[0]), keep, ask, Code::Odds::Likely) : ask())[0];
    code_.define(op.results[0], std::move(parts));
  }

  void write_retain(const ir::Op& op) {
    code_.retain(code_.borrow(op.operands[0])[0]);
    code_.define(op.results[0], code_.borrow(op.operands[0]));
  }

  void write_release(const ir::Op& op) {
    for (const ValueId value : op.operands) code_.release(code_.borrow(value)[0]);
  }

  // Arithmetic.

  void write_arithmetic(const ir::Op& op) {
    const ir::Type* from = function_.type_of(op.operands.back());
    const ir::Type* to = function_.type_of(op.results[0]);
    const std::optional<ir::Scalar> precondition = ir::precondition(op.code, from->dtype);
    const ir::Scalar element = ir::expand(op.code, from->dtype, to->dtype);
    Values results;
    for (std::int64_t i = 0; i < from->count(); ++i) {
      Values operands;
      for (const ValueId operand : op.operands) operands.push_back(code_.borrow(operand)[i]);
      if (precondition) {
        if (const Value holds = apply(code_, *precondition, operands); holds.known != 1)
          code_.require(holds, [&] { perform(op); });
      }
      results.push_back(has_circular_twin(op) ? sine_or_cosine(op, i, operands[0])
                                              : apply(code_, element, std::move(operands)));
    }
    code_.define(op.results[0], code_.adapt(std::move(results), ir::Type::tensor(to->dtype, from->shape), to));
  }

  bool has_circular_twin(const ir::Op& op) const {
    if (op.code != Opcode::Sin && op.code != Opcode::Cos) return false;
    return ir::size_of(function_.type_of(op.operands[0])->dtype) >= 4 &&
           circular_.contains({op.operands[0], op.code == Opcode::Sin ? Opcode::Cos : Opcode::Sin});
  }

  // Each is the other's derivative, so they often come together, and one call gives both. In a loop, a call would also
  // spill every variable, so a float64 angle that needs no range reduction goes through a series instead.
  Value sine_or_cosine(const ir::Op& op, std::int64_t element, const Value& x) {
    const auto [entry, is_new] = sines_and_cosines_.try_emplace({op.operands[0], element});
    const auto from_library = [&] {
      const Value sine = code_.scratch(8), cosine = code_.scratch(8);
      code_.call({}, x.type.scalar == Scalar::Float ? "sincosf" : "sincos", {x, sine, cosine});
      return Values{code_.load(x.type, sine), code_.load(x.type, cosine)};
    };
    if (is_new && (x.type.scalar == Scalar::Float || exits_.empty())) {
      entry->second = from_library();
    } else if (is_new) {
      const Value size = code_.intrinsic("fabs", {x});
      const Value is_small = code_.binary("and", code_.compare("ogt", size, real(x.type, 0)),
                                          code_.compare("ole", size, real(x.type, std::numbers::pi / 4)));
      const auto by_series = [&] { return sine_and_cosine_of_small(code_, x); };
      entry->second = code_.choose(is_small, by_series, from_library, Code::Odds::Likely);
    }
    return entry->second[op.code == Opcode::Sin ? 0 : 1];
  }

  void write_reshape(const ir::Op& op) {
    const ValueId source = op.operands[0], result = op.results[0];
    emit_shape_checks(code_, ir::shape_checks(op, code_.sizes));
    if (code_.home(result) == bufferize::Home::Frame) return;
    const ir::Type *from = function_.type_of(source), *to = function_.type_of(result);
    if (bufferize::in_registers(from) && bufferize::in_registers(to)) return code_.define(result, code_.borrow(source));
    const Value buffer = bufferize::in_registers(from) ? code_.box(code_.borrow(source)) : code_.take(source, from)[0];
    if (!bufferize::in_registers(to)) return code_.define(result, code_.counted(buffer, to, code_.sizes.shape(result)));
    code_.define(result, code_.load_elements(to, code_.data_of(buffer)));
    code_.release(buffer);
  }

  // Control flow.

  void write_if(const ir::Op& op) {
    const std::vector<const ir::Type*> results = types(op.results);
    std::vector<BlockId> arms(op.regions.size());
    std::ranges::generate(arms, [&] { return code_.block(); });
    const BlockId join = code_.block(part_types(results));
    const Value tag = code_.borrow(op.operands[0])[0];
    tag.type.scalar == Scalar::I1 ? code_.branch(tag, arms[1], arms[0]) : code_.dispatch(tag, arms);
    for (std::size_t arm = 0; arm < arms.size(); ++arm) {
      code_.enter(arms[arm]);
      code_.jump(join, write_region(op.regions[arm], results));
    }
    code_.define(op.results, code_.enter(join));
  }

  struct Exit {
    BlockId block;
    std::vector<const ir::Type*> types;
  };

  void write_loop(const ir::Op& op) {
    const ir::Region& region = op.regions[0];
    const std::vector<const ir::Type*> carried = types(region.arguments);
    const BlockId head = code_.block(part_types(carried));
    code_.jump(head, code_.take(op.operands, carried));

    exits_.push_back({code_.block(part_types(types(op.results))), types(op.results)});
    code_.define(region.arguments, code_.enter(head));
    const Values next = write_region(region, carried);
    code_.begin_operation(op.location);
    if (!code_.unit.has_polls) poll_interrupt(integer(Scalar::I1, 0));
    code_.jump(head, next);

    code_.define(op.results, code_.enter(exits_.back().block));
    exits_.pop_back();
  }

  void write_test(const ir::Op& op) {
    const BlockId body = code_.block(), done = code_.block();
    code_.branch(code_.borrow(op.operands[0])[0], body, done, Code::Odds::Likely);
    code_.enter(done);
    code_.jump(exits_.back().block, code_.take(std::span(op.operands).subspan(1), exits_.back().types));
    code_.enter(body);
  }

  void write_call(const ir::Op& op) {
    const ir::Function& callee = *code_.unit.module.find(op.attributes.name);
    const std::vector<const ir::Type*> parameters = ir::types_of(callee, callee.body.arguments);
    const Value words = code_.words(std::max(word_count(parameters), word_count(callee.result_types)));
    code_.write_words(parameters, code_.take(op.operands, parameters), words);
    code_.call_for_status(code_.unit.symbol_of(callee), {code_.context(), words, code_.add(code_.depth(), index(1))});
    std::size_t offset = 0;
    for (std::size_t i = 0; i < op.results.size(); ++i) {
      const ir::Type* type = callee.result_types[i];
      Values parts = code_.read_words({&type, 1}, code_.field(words, offset));
      code_.define(op.results[i], code_.adapt(std::move(parts), type, function_.type_of(op.results[i])));
      offset += sizeof(runtime::Word) * runtime::word_count(type);
    }
  }

  void check_depth() {
    if (!function_.body.ops.empty()) code_.begin_operation(function_[function_.body.ops.front()].location);
    const Value limit = code_.load(Scalar::Pointer, code_.field(code_.context(), offsetof(Context, stack_limit)));
    const Value is_low = code_.compare("ult", code_.words(0), limit);
    poll_interrupt(code_.binary("or", is_low, code_.compare("sgt", code_.depth(), index(runtime::kMaxCallDepth))));
  }

  Value sees_no_interrupt() {
    const Value flag = code_.emit(Scalar::I32, "load volatile i32, ", interrupt_, ", align 4");
    return code_.compare("eq", flag, integer(Scalar::I32, 0));
  }

  void write_poll(const ir::Op& op) {
    const auto nothing = [] { return Values{integer(Scalar::I1, 0)}; };
    code_.define(op.results,
                 code_.choose(sees_no_interrupt(), nothing, [&] { return perform(op); }, Code::Odds::Likely));
  }

  // Abandons the run if it is too deep, or interrupted.
  void poll_interrupt(const Value& too_deep) {
    Value no_interrupt = code_.unit.has_polls ? integer(Scalar::I1, 1) : sees_no_interrupt();
    if (!too_deep.known) no_interrupt = code_.select(too_deep, integer(Scalar::I1, 0), no_interrupt);
    const auto report = [&] {
      code_.call_for_status("msc_poll_interrupt",
                            {code_.context(), code_.site(), code_.convert("zext", too_deep, Scalar::I64)});
      return Values();
    };
    code_.choose(no_interrupt, [] { return Values(); }, report, Code::Odds::Likely);
  }

  const ir::Function& function_;
  FunctionCode code_;
  Value interrupt_;
  std::optional<ir::OpId> commit_point_;
  std::vector<Exit> exits_;
  std::set<std::pair<ValueId, Opcode>> circular_;
  std::map<std::pair<ValueId, std::int64_t>, Values> sines_and_cosines_;
};

}  // namespace

Definition emit_function(Unit& unit, const ir::Function& function) { return FunctionWriter(unit, function).run(); }

}  // namespace msc::cpu
