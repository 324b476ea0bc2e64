#include "middle/sparsity/dependence.h"

#include <algorithm>
#include <deque>
#include <exception>
#include <optional>

#include "middle/bufferize/conventions.h"
#include "middle/ir/walk.h"
#include "middle/ops/draw.h"
#include "middle/sparsity/rules.h"
#include "support/interrupt.h"
#include "support/scoped_value.h"

namespace msc::sparsity {
namespace {

using ir::Opcode, ir::ValueId;
using Values = std::vector<Value>;

constexpr std::size_t kDeepestRecursion = 1000;
// Sets that still grow after so many trips are spreading, as a stencil's do, and would end up dense.
constexpr int kMostWidenings = 12;

struct Raised {};  // The program raises an exception on this path.

class Interpreter {
 public:
  Interpreter(const ir::Module& module, Domain& domain) : module_(module), domain_(domain) {}

  Values call(const ir::Function& function, Values arguments) {
    std::size_t depth = 0;
    Sources conditions = 0;
    for (const Frame* frame = frame_; frame; frame = frame->caller, ++depth) {
      conditions |= frame->conditions;
      if (conditions != 0 && &frame->function == &function) domain_.demand(conditions);  // It might never end.
    }
    if (depth > kDeepestRecursion) throw Undecidable{};
    Frame frame{function, frame_, Values(function.values.size())};
    const ScopedValue entered(frame_, &frame);
    bind(function.body.arguments, std::move(arguments));
    return run(function.body, 0);
  }

 private:
  struct Frame {
    const ir::Function& function;
    const Frame* caller;
    Values variables;
    Sources conditions = 0;  // Of the unknown branches and loops that are open.
  };

  struct Cell {
    Value element;
    std::int64_t below;
  };

  const ir::Function& function() const { return frame_->function; }
  Value& variable(ValueId value) { return frame_->variables[static_cast<std::size_t>(value)]; }

  static Value undefined(const ir::Type* type) {
    Value value = type->is_tensor() ? Value(bufferize::undef_tensor(type), 0) : Value();
    value.is_undef = type->is_tensor();
    return value;
  }

  Value read(ValueId value, bool consumes) {
    const ir::ValueInfo& info = function()[value];
    if (info.kind == ir::ValueInfo::Kind::Constant) return {info.constant, kConstants};
    if (info.kind == ir::ValueInfo::Kind::Undef) return undefined(info.type);
    return consumes ? std::move(variable(value)) : variable(value);
  }

  Values read(std::span<const ValueId> values, bool consumes) {
    Values read_values;
    read_values.reserve(values.size());
    for (const ValueId value : values) read_values.push_back(read(value, consumes));
    return read_values;
  }

  void bind(std::span<const ValueId> names, Values values) {
    for (std::size_t i = 0; i < names.size(); ++i) (variable(names[i]) = std::move(values[i])).elements.settle();
  }

  bool join(Values& values, Values others, Sources control) {
    bool has_changed = false;
    for (std::size_t i = 0; i < values.size(); ++i)
      has_changed = domain_.join(values[i], std::move(others[i]), control) || has_changed;
    return has_changed;
  }

  // Adds one more way for an operation to end.
  void add_exit(std::optional<Values>& exits, Values exit, Sources control) {
    if (exits) {
      join(*exits, std::move(exit), control);
    } else {
      exits = std::move(exit);
    }
  }

  // Follows a path that the program may never take. Gives the error in which it ends, if it does.
  static std::exception_ptr attempt(FunctionRef<void()> path) {
    try {
      path();
      return nullptr;
    } catch (const Raised&) {
      return std::current_exception();
    } catch (const ir::OpError& error) {
      if (error.type == "MemoryError" || error.type == "KeyboardInterrupt") throw;
      return std::current_exception();
    }
  }

  void run(std::span<const ir::OpId> ops) {
    if (take_interrupt()) throw ir::OpError{"KeyboardInterrupt", ""};
    for (const ir::OpId id : ops) {
      try {
        execute(function()[id]);
      } catch (ir::OpError& error) {
        if (!error.location) error.location = function()[id].location;
        throw;
      }
    }
  }

  Values run(const ir::Region& region, std::size_t first) {
    run(std::span(region.ops).subspan(first));
    return read(region.yields, true);
  }

  void execute(const ir::Op& op) {
    switch (op.code) {
      case Opcode::If: return bind(op.results, branch(op));
      case Opcode::Loop: return bind(op.results, loop(op));
      case Opcode::Call: return bind(op.results, call(*module_.find(op.attributes.name), read(op.operands, true)));
      case Opcode::Retain: variable(op.results[0]) = read(op.operands[0], false); return;
      case Opcode::Release:
        for (const ValueId value : op.operands) variable(value) = {};
        return;
      case Opcode::Push: return push(op);
      case Opcode::Pop: return pop(op);
      case Opcode::Raise: throw Raised{};
      case Opcode::Poll: variable(op.results[0]) = {ir::Tensor::of_int(ir::DType::Bool, 0), 0}; return;
      case Opcode::HostCall: return call_host(op);
      case Opcode::Draw: return draw(op);
      case Opcode::Print:
      case Opcode::Check: return;
      default: return operate(op);
    }
  }

  void operate(const ir::Op& op) {
    operands_.clear();
    for (std::size_t i = 0; i < op.operands.size(); ++i)
      operands_.push_back(read(op.operands[i], bufferize::consumes(op, i)));
    variable(op.results[0]) = apply(domain_, op, operands_);
    operands_.clear();
  }

  void push(const ir::Op& op) {
    cells_.push_back({read(op.operands[1], true), read(op.operands[0], true).top});
    (variable(op.results[0]) = {}).top = std::ssize(cells_) - 1;
  }

  void pop(const ir::Op& op) {
    const std::int64_t top = read(op.operands[0], true).top;
    (variable(op.results[0]) = {}).top = top < 0 ? top : cells_[top].below;
    variable(op.results[1]) = top < 0 ? undefined(function().type_of(op.results[1])) : cells_[top].element;
  }

  void draw(const ir::Op& op) {
    const Values operands = read(op.operands, false);
    const ir::Type* const type = function().type_of(op.results[1]);
    Sources sources = 0;
    std::vector<ir::Tensor> known;
    for (const Value& operand : operands) {
      sources |= operand.sources;
      if (operand.known) known.push_back(operand.known);
    }
    if (known.size() == operands.size()) {
      const auto [state, values] = evaluate_draw(known, op.attributes);
      return bind(op.results, {{state, sources}, {values, sources}});
    }
    ir::Extents shape;
    for (const Value& extent : std::span(operands).last(type->rank())) {
      if (!extent.known) domain_.demand(extent.sources);
      shape.push_back(extent.known.int_at(0));
    }
    bind(op.results, {{operands[0].dtype, operands[0].shape, sources}, {type->dtype, shape, sources}});
  }

  void call_host(const ir::Op& op) {
    if (std::ranges::any_of(read(op.operands, false), &Value::is_tracked)) throw Undecidable{};
    for (const ValueId result : op.results) {
      const ir::Type* const type = function().type_of(result);
      if (!type->is_static()) throw Undecidable{};
      variable(result) = {type->dtype, type->shape, kUnknowable};
    }
  }

  // Whether all that a condition lacks is of these kinds.
  bool lacks_only(const Value& condition, Sources kinds) const {
    return (condition.sources & ~(kinds | domain_.knowledge.values | kConstants)) == 0;
  }

  Values branch(const ir::Op& op) {
    const Value tag = read(op.operands[0], false);
    if (tag.known) return run(op.regions[std::min<std::size_t>(tag.known.int_at(0), op.regions.size() - 1)], 0);
    // A table of integers, such as the kinds of a mesh's nodes, is unlikely to change between calls.
    if (lacks_only(tag, domain_.parameters.integers & ~domain_.parameters.scalars))
      domain_.wish_for_values(tag.sources);

    const auto [found, is_new] = captures_.try_emplace(&op);
    if (is_new) found->second = captured_values(function(), op);
    const ir::Values& captures = found->second;
    const Values before = read(captures, false);
    const ScopedValue open(frame_->conditions, frame_->conditions | tag.sources);
    std::optional<Values> exits;
    std::exception_ptr failure;
    // An arm that fails leaves what it has not yet consumed, which would keep storage shared.
    Values after;
    for (const ir::Region& arm : op.regions) {
      bind(captures, before);
      failure = attempt([&] { add_exit(exits, run(arm, 0), tag.sources); });
      if (!failure) after = read(captures, true);
    }
    if (!exits) std::rethrow_exception(failure);
    bind(captures, std::move(after));
    return std::move(*exits);
  }

  Values loop(const ir::Op& op) {
    const ir::Region& region = op.regions[0];
    const std::size_t head = test_position(function(), op);
    const ir::Op& test = function()[region.ops[head]];
    const ScopedValue open(frame_->conditions, frame_->conditions);
    std::optional<Values> exits;
    Sources control = 0;  // Of the tests that were not known. From the first on, the trips are joined.
    const std::exception_ptr failure = attempt([&] {
      Values carried = read(op.operands, true);
      for (int widenings = 0;;) {
        std::optional<Values> joined = exits ? std::optional(carried) : std::nullopt;
        bind(region.arguments, std::move(carried));
        run(std::span(region.ops).first(head));
        const Value go_on = read(test.operands[0], false);
        if (!go_on.known) {
          if (lacks_only(go_on, domain_.parameters.integers)) domain_.wish_for_values(go_on.sources);
          frame_->conditions |= control |= go_on.sources;
        }
        const bool ends = go_on.known && go_on.known.int_at(0) == 0;
        if (ends || !go_on.known) add_exit(exits, read(std::span(test.operands).subspan(1), ends), control);
        if (ends) return;
        carried = run(region, head + 1);
        if (!joined) continue;
        if (!join(*joined, std::move(carried), control)) return;
        if (++widenings > kMostWidenings && (control & kUnknowable) == 0) domain_.demand(control);
        carried = std::move(*joined);
      }
    });
    if (!exits) std::rethrow_exception(failure);
    return std::move(*exits);
  }

  const ir::Module& module_;
  Domain& domain_;
  Frame* frame_ = nullptr;
  Values operands_;
  std::deque<Cell> cells_;  // Of all the stacks.
  std::unordered_map<const ir::Op*, ir::Values> captures_;
};

void add_row(Pattern& pattern, std::span<const Run> runs) {
  for (const Run run : runs)
    for (std::uint32_t column = run.begin; column < run.end; ++column)
      pattern.indices.push_back(static_cast<std::int32_t>(column));
  pattern.starts.push_back(std::ssize(pattern.indices));
}

void check_size(std::int64_t entries) {
  if (entries > INT32_MAX) throw ir::OpError{"MemoryError", "this derivative is not sparse: it has over 2**31 entries"};
}

Pattern pattern_of(std::span<const SetId> rows, Domain& domain) {
  std::vector<Run> runs;
  const auto read_runs = [&](SetId row) {
    runs.clear();
    domain.sets.append_runs(domain.sets.canonical(row), runs);
  };
  std::int64_t entries = 0;
  for (const SetId row : rows) {
    read_runs(row);
    for (const Run run : runs) check_size(entries += run.end - run.begin);
  }
  Pattern pattern{domain.inputs};
  pattern.indices.reserve(entries);
  for (const SetId row : rows) {
    read_runs(row);
    add_row(pattern, runs);
  }
  return pattern;
}

}  // namespace

Pattern find_pattern(const ir::Module& module, Domain domain, std::vector<Value> arguments, std::int64_t rows) {
  Value& seed = arguments[0];
  seed.is_tracked = true;
  seed.elements = Elements(seed.shape, kEmpty);
  for (std::int64_t i = 0; i < domain.inputs; ++i) seed.elements.set(i, IndexSets::of_input(i));
  const SetId everything = domain.sets.unite(seed.elements.all());
  try {
    Value result = std::move(Interpreter(module, domain).call(module.entry(), std::move(arguments))[0]);
    const std::span sets = domain.elements_of(result).all();
    return domain.order == 2 ? pattern_of(domain.sets.partners(sets[0]), domain) : pattern_of(sets, domain);
  } catch (const Raised&) {  // So will the function itself.
    return pattern_of(std::vector(rows, kZero), domain);
  } catch (const Undecidable&) {
    return pattern_of(std::vector(rows, everything), domain);
  }
}

}  // namespace msc::sparsity
