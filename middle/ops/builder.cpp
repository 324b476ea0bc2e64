#include "middle/ops/builder.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <unordered_map>

#include "middle/ops/rows.h"
#include "middle/ops/scoped_table.h"
#include "support/bug.h"
#include "support/hash.h"

namespace msc::ir {
namespace {

// A larger result is cheaper to compute in a kernel than to keep as a constant.
constexpr std::int64_t kLargestFolded = 256;

std::size_t hash_of(Opcode code, std::span<const ValueId> operands, const Attributes& attributes) {
  std::size_t hash = hash_combine(static_cast<std::size_t>(code) << 32, static_cast<std::size_t>(attributes.dtype));
  for (const ValueId operand : operands) hash = hash_combine(hash, static_cast<std::size_t>(operand));
  for (const std::int64_t number : attributes.ints) hash = hash_combine(hash, number);
  return hash;
}

std::size_t hash_of(const Type* type, const Tensor& constant) {
  constexpr std::size_t kHashedBytes = 2048;
  const std::size_t hash = hash_combine(0, std::hash<const Type*>()(type));
  if (!constant) return hash;
  const std::string_view bytes(constant.data<char>(), std::min(constant.bytes(), kHashedBytes));
  return hash_combine(hash, std::hash<std::string_view>()(bytes));
}

std::size_t hash_of(ValueId value, std::size_t axis) {
  return hash_combine(0, static_cast<std::size_t>(value) * kMaxRank + axis);
}

bool is_uniform(const Tensor& x) {
  const std::size_t size = size_of(x.dtype());
  return x.count() > 0 && std::memcmp(x.data(), x.data() + size, x.bytes() - size) == 0;
}

ValueId emit_extent(Builder& b, const ExtentFormula& formula) {
  std::optional<ValueId> extent;
  for (const auto& [value, axis] : formula.sources) {
    const ValueId source = axis ? b.dim(value, *axis) : value;
    extent = extent ? b.apply(formula.combiner, {*extent, source}) : source;
  }
  if (formula.before != 0) extent = b.apply(Opcode::Add, {*extent, b.index(formula.before)});
  if (formula.divisor != 1) extent = b.apply(Opcode::FloorDiv, {*extent, b.index(formula.divisor)});
  return formula.after != 0 ? b.apply(Opcode::Add, {*extent, b.index(formula.after)}) : *extent;
}

}  // namespace

// Each shared operation and traced extent is stamped with the mark just after it, and forgotten on going back past it.
struct Builder::State {
  struct Shared {
    Mark stamp;
    OpId op;
  };
  struct Traced {
    Mark stamp;
    ValueId value;
    std::size_t axis;
    ValueId extent;
  };

  Region& innermost() { return open.empty() ? body : open.back(); }

  void forget_after(Mark mark) {
    const auto is_later = [&](const auto& entry) {
      return std::pair(entry.stamp.depth, entry.stamp.op_count) > std::pair(mark.depth, mark.op_count);
    };
    shared.pop_while(is_later);
    traced.pop_while(is_later);
  }

  Region& body;
  std::vector<Region> open;
  ScopedTable<Shared> shared;
  ScopedTable<Traced> traced;
  ScopedTable<ValueId> literals;  // Constants and undefs.
  std::unordered_map<ValueId, std::optional<ValueId>> splats;
};

Builder::Builder(Function& function) : function_(function), state_(new State{function.body}) {
  std::uint32_t id = 0;
  for (const ValueInfo& value : function.values) {
    if (value.kind == ValueInfo::Kind::Constant || value.kind == ValueInfo::Kind::Undef)
      state_->literals.push(hash_of(value.type, value.constant), ValueId{id});
    ++id;
  }
  share_all();
}

Builder::~Builder() = default;

ValueId Builder::add_value(ValueInfo info) {
  function_.values.push_back(std::move(info));
  return static_cast<ValueId>(function_.values.size() - 1);
}

ValueId Builder::literal(ValueInfo info) {
  const std::size_t hash = hash_of(info.type, info.constant);
  const ValueId* same = state_->literals.find(hash, [&](ValueId other) {
    return type_of(other) == info.type && function_[other].constant.same_bits(info.constant);
  });
  if (same) return *same;
  const ValueId value = add_value(std::move(info));
  state_->literals.push(hash, value);
  return value;
}

ValueId Builder::constant(Tensor value) {
  const Type* type = value.type();
  return literal({.kind = ValueInfo::Kind::Constant, .type = type, .constant = std::move(value)});
}

ValueId Builder::index(std::int64_t value) { return constant(Tensor::of_int(DType::I64, value)); }

ValueId Builder::boolean(bool value) { return constant(Tensor::of_int(DType::Bool, value ? 1 : 0)); }

ValueId Builder::undef(const Type* type) { return literal({.kind = ValueInfo::Kind::Undef, .type = type}); }

std::optional<std::int64_t> Builder::known_int(ValueId value) const {
  const Tensor& constant = function_[value].constant;
  if (!constant || constant.rank() > 0 || constant.dtype() > DType::U64) return std::nullopt;
  return constant.int_at(0);
}

std::optional<ValueId> Builder::splat(ValueId value) {
  const ValueInfo& info = function_[value];
  if (!info.type->is_tensor()) return std::nullopt;
  if (info.type->rank() == 0) return value;
  if (const Op* op = producer(function_, value, Opcode::Broadcast))
    return type_of(op->operands[0])->rank() == 0 ? std::optional(op->operands[0]) : std::nullopt;
  if (!info.constant) return std::nullopt;
  const auto [entry, is_new] = state_->splats.try_emplace(value);
  if (is_new && is_uniform(info.constant)) {
    Tensor element = Tensor::uninitialized(info.type->dtype, {});
    std::memcpy(element.mutable_data(), info.constant.data(), element.bytes());
    entry->second = constant(std::move(element));
  }
  return entry->second;
}

std::optional<double> Builder::known_splat(ValueId value) {
  const std::optional<ValueId> scalar = splat(value);
  if (!scalar || !function_[*scalar].constant || is_complex(type_of(value)->dtype)) return std::nullopt;
  return function_[*scalar].constant.float_at(0);
}

ValueId Builder::apply(Opcode code, std::initializer_list<ValueId> operands, const Attributes& attributes) {
  return apply(code, std::span(operands.begin(), operands.size()), attributes);
}

ValueId Builder::apply(Opcode code, std::span<const ValueId> operands, const Attributes& attributes) {
  const Type* result = nullptr;
  try {
    result = infer(function_, code, operands, attributes);
  } catch (OpError& error) {
    error.location = location_;
    throw;
  }
  if (code == Opcode::Dim) return dim(operands[0], attributes.axis());
  if (!primitive(code).is(kElementwise)) return simplify_or_append({code, operands, attributes, result});

  std::array<ValueId, 4> buffer{};
  const std::span<ValueId> arranged(buffer.data(), operands.size());
  std::ranges::copy(operands, arranged.begin());
  arrange_elementwise(code, arranged);
  return simplify_or_append({code, arranged, attributes, result});
}

ValueId Builder::apply_or_trap(Opcode code, std::span<const ValueId> operands, const Attributes& attributes,
                               const Type* type) {
  try {
    return apply(code, operands, attributes);
  } catch (const OpError& error) {
    std::string format;
    for (const char c : error.message) format.append(c == '{' || c == '}' ? 2 : 1, c);
    append(Opcode::Check, {boolean(false)}, {}, {.name = error.type, .text = format});
    return undef(type);
  }
}

// Broadcasts scalars, and gives a commutative operation one order: a constant second, or else the older value first.
void Builder::arrange_elementwise(Opcode code, std::span<ValueId> operands) {
  const auto rank = [&](ValueId value) { return type_of(value)->rank(); };
  const ValueId widest = std::ranges::max(operands, {}, rank);
  for (ValueId& operand : operands)
    if (rank(operand) < rank(widest)) operand = apply_to(*this, Opcode::Broadcast, operand, dims(widest));
  const auto order = [&](ValueId value) { return std::pair(known_splat(value).has_value(), value); };
  if (primitive(code).is(kCommutative) && order(operands[1]) < order(operands[0])) std::swap(operands[0], operands[1]);
}

ValueId Builder::simplify_or_append(const Application& application) {
  const Primitive& row = primitive(application.code);
  // A simpler value is no use if it lacks an extent that the operation makes static.
  const auto serves = [&](std::optional<ValueId> value) {
    return value && admits(application.result, type_of(*value));
  };
  if (row.is(kElementwise) && application.result->rank() > 0) {
    if (const std::optional<ValueId> sunk = sink_broadcast(application); serves(sunk)) return *sunk;
  }
  if (row.rewrite) {
    if (const std::optional<ValueId> rewritten = row.rewrite(*this, application); serves(rewritten)) return *rewritten;
  }
  if (const std::optional<ValueId> folded = fold(application)) return *folded;
  return append_shared(application);
}

// f(broadcast(a), broadcast(b)) becomes broadcast(f(a, b)), if a and b are scalars or have one shape.
std::optional<ValueId> Builder::sink_broadcast(const Application& application) {
  // The smaller operation could trap where the larger, being empty, would not.
  const bool may_trap = primitive(application.code).is(kMayTrap) && is_integer(application.result->dtype);
  if (may_trap && application.result->count() <= 0) return std::nullopt;

  Values sources;
  for (const ValueId operand : application.operands) {
    const Op* broadcast = producer(function_, operand, Opcode::Broadcast);
    const std::optional<ValueId> source = broadcast ? broadcast->operands[0] : splat(operand);
    if (!source) return std::nullopt;
    sources.push_back(*source);
  }
  const Values extents = dims(application.operands[0]);
  Values source_extents;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (dims(application.operands[i]) != extents) return std::nullopt;
    if (source_extents.empty()) source_extents = dims(sources[i]);
    if (type_of(sources[i])->rank() > 0 && dims(sources[i]) != source_extents) return std::nullopt;
  }
  return apply_to(*this, Opcode::Broadcast, apply(application.code, sources, application.attributes), extents);
}

// The value of a constant or of a small broadcast of one; otherwise null.
Tensor Builder::known_tensor(ValueId value) const {
  const Op* op = producer(function_, value, Opcode::Broadcast);
  if (!op) return function_[value].constant;
  const std::int64_t count = type_of(value)->count();
  if (count == kSymbolic || count > kLargestFolded) return {};
  std::vector<Tensor> operands;
  for (const ValueId operand : op->operands)
    if (!operands.emplace_back(function_[operand].constant)) return {};
  return evaluate(Opcode::Broadcast, operands);
}

std::optional<ValueId> Builder::fold(const Application& application) {
  const auto may_be_known = [&](ValueId value) {
    const Op* op = producer(function_, value, Opcode::Broadcast);
    return static_cast<bool>(function_[op ? op->operands[0] : value].constant);
  };
  if (!std::ranges::all_of(application.operands, may_be_known)) return std::nullopt;
  // A broadcast stays one, so that what reads it sees a scalar.
  const std::int64_t largest = application.code == Opcode::Broadcast ? 1 : kLargestFolded;
  if (application.result->count() > largest) return std::nullopt;
  try {
    std::vector<Tensor> operands;
    for (const ValueId operand : application.operands)
      if (!operands.emplace_back(known_tensor(operand))) return std::nullopt;
    return constant(evaluate(application.code, operands, application.attributes));
  } catch (const OpError&) {
    return std::nullopt;  // It traps when it runs, which may be never.
  }
}

ValueId Builder::append_shared(const Application& application) {
  const std::size_t hash = hash_of(application.code, application.operands, application.attributes);
  const State::Shared* same = state_->shared.find(hash, [&](const State::Shared& entry) {
    const Op& op = function_[entry.op];
    return op.code == application.code && std::ranges::equal(op.operands, application.operands) &&
           op.attributes == application.attributes;
  });
  if (same) return function_[same->op].results[0];
  const OpId op = append(application.code, Values(application.operands.begin(), application.operands.end()),
                         std::span(&application.result, 1), application.attributes);
  state_->shared.push(hash, {mark(), op});
  return function_[op].results[0];
}

// Makes the operations that the innermost region already holds available for sharing.
void Builder::share_all() {
  Mark stamp{depth(), 0};
  for (const OpId id : state_->innermost().ops) {
    ++stamp.op_count;
    const Op& op = function_[id];
    if (primitive(op.code).is_tensor_primitive())
      state_->shared.push(hash_of(op.code, op.operands, op.attributes), {stamp, id});
  }
}

OpId Builder::append(Opcode code, Values operands, std::span<const Type* const> result_types, Attributes attributes,
                     std::vector<Region> regions) {
  const auto id = static_cast<OpId>(function_.ops.size());
  Values results;
  for (const Type* type : result_types)
    results.push_back(add_value({.kind = ValueInfo::Kind::Result, .type = type, .op = id}));
  function_.ops.push_back(
      {code, std::move(operands), std::move(results), std::move(attributes), std::move(regions), location_});
  state_->innermost().ops.push_back(id);
  return id;
}

ValueId Builder::dim(ValueId value, std::size_t axis) {
  // Most operations keep their first operand's extent. Chains of them are long, so they are followed by a loop.
  Values chain;
  std::optional<ValueId> extent;
  while (!extent) {
    const ValueInfo& info = function_[value];
    const State::Traced* traced = state_->traced.find(
        hash_of(value, axis), [&](const State::Traced& entry) { return entry.value == value && entry.axis == axis; });
    const Op* op = producer(function_, value);
    const auto rule = op ? primitive(op->code).extent : nullptr;
    if (info.type->shape[axis] != kSymbolic) {
      extent = index(info.type->shape[axis]);
    } else if (info.kind == ValueInfo::Kind::Undef) {
      extent = index(0);
    } else if (traced) {
      extent = traced->extent;
    } else if (rule == extent_of_first) {
      chain.push_back(std::exchange(value, op->operands[0]));
    } else {
      chain.push_back(value);
      const Attributes attributes{.ints = {static_cast<std::int64_t>(axis)}};
      extent = rule ? emit_extent(*this, rule(function_, *op, axis))
                    : append_shared({Opcode::Dim, std::span(&value, 1), attributes, Type::scalar(DType::I64)});
    }
  }
  for (const ValueId link : chain) assume_dim(link, axis, *extent);
  return *extent;
}

void Builder::assume_dim(ValueId value, std::size_t axis, ValueId extent) {
  state_->traced.push(hash_of(value, axis), {mark(), value, axis, extent});
}

Values Builder::dims(ValueId value) {
  Values extents(type_of(value)->rank());
  for (std::size_t axis = 0; axis < extents.size(); ++axis) extents[axis] = dim(value, axis);
  return extents;
}

void Builder::open() { state_->open.emplace_back(); }

void Builder::reopen(Region region) {
  state_->open.push_back(std::move(region));
  share_all();
}

ValueId Builder::add_argument(const Type* type) {
  return state_->innermost().arguments.emplace_back(add_value({.kind = ValueInfo::Kind::Argument, .type = type}));
}

ValueId Builder::add_parameter(const Type* type) {
  return function_.body.arguments.emplace_back(add_value({.kind = ValueInfo::Kind::Argument, .type = type}));
}

Region Builder::close(Values yields) {
  if (state_->open.empty()) bug("no region is open");
  Region region = std::move(state_->open.back());
  state_->open.pop_back();
  state_->forget_after(mark());
  region.yields = std::move(yields);
  return region;
}

void Builder::finish(Values results) {
  function_.result_types = types_of(function_, results);
  function_.body.yields = std::move(results);
}

std::size_t Builder::depth() const { return state_->open.size(); }

Builder::Mark Builder::mark() const { return {depth(), state_->innermost().ops.size()}; }

void Builder::rewind(Mark mark) {
  if (mark.depth > depth()) bug("rewinding into a closed region");
  state_->open.resize(mark.depth);
  std::vector<OpId>& ops = state_->innermost().ops;
  ops.resize(std::min(ops.size(), mark.op_count));
  state_->forget_after(mark);
}

}  // namespace msc::ir
