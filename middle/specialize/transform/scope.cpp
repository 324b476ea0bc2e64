#include "middle/specialize/transform/scope.h"

#include "middle/ir/walk.h"
#include "middle/ops/clone.h"
#include "middle/specialize/trace/environment.h"
#include "middle/specialize/values/scalars.h"

namespace msc::specialize {
namespace {

// Puts operations of a region that was just closed in the one that is open.
void append_again(const std::vector<ir::OpId>& ops, ir::Builder& builder) {
  if (builder.depth() == 0) return extend(builder.function().body.ops, ops);
  ir::Region open = builder.close();
  extend(open.ops, ops);
  builder.reopen(std::move(open));
}

// Runs one operation of a recording as a module of its own, and remembers its results.
void compute_recorded(Trace& trace, ir::OpId id) {
  const ir::Region alone{{}, {id}, trace.function[id].results};
  const ir::Values captures = ir::free_values(trace.function, alone);
  std::vector<OutlinedFunction> none;
  ir::Module module{lift_functions(trace.function, alone, none, trace.callees)};
  module.functions.push_front(function_of(trace.function, alone, captures));
  std::vector<ir::Tensor> arguments;
  for (const ValueId capture : captures) arguments.push_back(trace.tensor_of(capture));
  std::vector<ir::Tensor> results =
      run_program(*compile_module(*tracing::environment->reference, std::move(module)), arguments, standalone_host());
  for (std::size_t i = 0; i < results.size(); ++i) trace.remember(alone.yields[i], std::move(results[i]));
}

}  // namespace

ir::Values append_transform(Opcode code, ir::Values operands, std::span<const ir::Type* const> types,
                            ir::Attributes attributes, ir::Region region) {
  Trace& trace = *Trace::current();
  trace.locate();
  const ir::OpId id =
      trace.builder.append(code, std::move(operands), types, std::move(attributes), {std::move(region)});
  if (trace.is_recorded()) compute_recorded(trace, id);
  return trace.function[id].results;
}

TransformScope::TransformScope(Kind kind) : kind_(kind) {
  if (specializer_) isolated_.emplace(*specializer_, passes_exceptions_);
  if (!is_in_place_) scope_ = specializer_->open_scope();
  trace_.builder.open();
}

// In host code an exception may be caught, and the recording go on. A specializer rolls back instead.
TransformScope::~TransformScope() {
  if (!is_open_) return;
  if (specializer_) {
    leave();
    return;
  }
  write_back();
  leave_in_place();
}

std::vector<TransformScope::Kind> TransformScope::open() {
  std::vector<Kind> kinds;
  const Trace* trace = Trace::current();
  for (const TransformScope* scope = trace ? trace->transform : nullptr; scope; scope = scope->outer_)
    kinds.push_back(scope->kind_);
  return kinds;
}

DataRef TransformScope::add_argument(const DataRef& operand) {
  ir::Builder& builder = trace_.builder;
  const ValueId outer = trace_.value_of(*operand);
  const std::size_t skipped = kind_ == Kind::Map ? 1 : 0;
  const ir::Type* const type = ir::Type::tensor(operand->dtype(), operand->shape().subspan(skipped));
  ValueId inner{};
  if (is_in_place_) {
    // A copy that no rewrite looks through. The region's argument takes its place later.
    inner = trace_.function[builder.append(Opcode::Retie, {outer, outer}, {&type, 1})].results[0];
    if (trace_.is_recorded()) trace_.remember(inner, trace_.tensor_of(outer));
  } else {
    inner = builder.add_argument(type);
  }
  operands.push_back(is_in_place_ ? inner : outer);
  for (std::size_t axis = 0; axis < type->rank(); ++axis)
    if (type->shape[axis] == ir::kSymbolic) builder.assume_dim(inner, axis, Trace::extent_of(*operand, axis + skipped));
  return trace_.data_of(inner);
}

Value TransformScope::add_input(Array& input) {
  // Reading a view appends operations, which belong before the region.
  ir::Region region = trace_.builder.close();
  const DataRef outside = input.read();
  trace_.builder.reopen(std::move(region));
  const DataRef inside = add_argument(outside);
  const Ref<Array> inner = make_like(input, inside);
  if (kind_ != Kind::Map) inner->restore({input.cls(), nullptr, {inside}, input.attributes()});
  substitutions_.push_back({&input, inner, outside, inside});
  return inner;
}

void TransformScope::add_weight(Array& weight) {
  const DataRef outside = weight.read();
  const DataRef inside = add_argument(outside);
  weight.write(inside);
  substitutions_.push_back({&weight, &weight, outside, inside});
}

// A write to an input's substitute reaches the original, and a weight that was not written is as it was.
void TransformScope::write_back() const {
  for (const Substitution& each : substitutions_) {
    const DataRef now = each.inner->read();
    if (each.inner == each.original) {
      if (now == each.inside) each.original->write(each.outside);
    } else if (now != each.inside && kind_ != Kind::Map) {
      each.original->write(now);
    }
  }
}

void TransformScope::write_back_all() {
  for (const TransformScope* scope = Trace::current()->transform; scope; scope = scope->outer_) scope->write_back();
}

Value TransformScope::run(FunctionRef<Value()> body) {
  const auto run_and_write_back = [&] {
    const auto unified = [&] { return specializer_ && kind_ != Kind::Gradient ? unify_scalars(body()) : body(); };
    Value result = passes_exceptions_ ? specializer_->outcome_of(unified) : unified();
    if (passes_exceptions_) {
      exception_ = result.as<py::Tuple>()->items()[1];
      result = returned_in(result);
      if (!result.is_bound()) py::escape("a `try` or `with` surrounds the derivative of a function that always raises");
    }
    write_back();
    // Under Map a write to a lane cannot be written back, so its substitution stays for changed() to report.
    std::erase_if(substitutions_,
                  [&](const Substitution& each) { return kind_ != Kind::Map || each.inner->read() == each.inside; });
    return result;
  };
  if (!specializer_) return run_and_write_back();
  Exits exits = specializer_->evaluate(run_and_write_back);
  if (!exits.is_only(Flow::Next)) give_up(std::move(exits));
  return specializer_->resume(std::move(exits), Flow::Next).value;
}

// The function is sure to raise, so it only runs, and nothing is transformed.
void TransformScope::give_up(Exits exits) {
  specializer_->raise_if_only(exits);
  if (is_in_place_) {
    leave_in_place();
    throw Unreachable{};
  }
  ir::Builder& builder = trace_.builder;
  ir::Region region = specializer_->close_arm(scope_, {}).region;
  specializer_->journal.release(scope_.mark);
  ir::Values arguments;
  for (const ValueId operand : operands)
    arguments.push_back(kind_ == Kind::Map ? builder.apply(Opcode::Gather, {operand, builder.index(0)}) : operand);
  for (const ValueId extra : std::span(region.arguments).subspan(arguments.size()))
    arguments.push_back(builder.undef(builder.type_of(extra)));
  // It is called and not copied, since the recursive functions inside it have captured its values.
  const std::string name = unique_name("raises");
  specializer_->functions.push_back({name, std::move(region)});
  builder.append(Opcode::Call, std::move(arguments), {}, {.name = name});
  throw Unreachable{};
}

std::vector<Ref<Object>> TransformScope::changed() const {
  std::vector<Ref<Object>> objects;
  for (const Substitution& each : substitutions_) objects.emplace_back(each.original);
  for (const auto& [object, before] : specializer_->journal.as_at(scope_.mark)) {
    const Contents now = object->contents();
    if (now.cls != before.cls || now.layout != before.layout || !now.attributes.identical(before.attributes) ||
        !std::ranges::equal(now.fields, before.fields, same_atom))
      objects.push_back(object);
  }
  return objects;
}

void TransformScope::leave() {
  is_open_ = false;
  trace_.transform = outer_;
  isolated_.reset();
}

ir::Region TransformScope::leave_in_place() {
  leave();
  ir::Region region = trace_.builder.close();
  append_again(region.ops, trace_.builder);
  return region;
}

ir::Region TransformScope::close(ir::Values yields, const Value& aux) {
  ir::Builder& builder = trace_.builder;
  if (is_in_place_) {
    aux_ = aux;
    ir::Region ran = leave_in_place();
    std::erase_if(ran.ops, [&](ir::OpId id) {
      const ir::Op& op = trace_.function[id];
      return op.code == Opcode::Retie && std::ranges::find(operands, op.results[0]) != operands.end();
    });
    ran.arguments = operands;
    ran.yields = std::move(yields);
    // Lifting makes the calls pass what their functions captured, so that the copy can pass its own values instead.
    if (specializer_)
      for (const ir::Function& callee : lift_functions(trace_.function, ran, specializer_->functions, trace_.callees))
        trace_.add_callee(callee);
    return ir::Cloner(trace_.function, builder).clone(ran);
  }
  Journal& journal = specializer_->journal;
  const State state{journal.written_since(scope_.mark), passes_exceptions_ ? py::make_tuple({aux, exception_}) : aux};
  journal.undo(scope_.mark);
  Joined joined = join({&state, 1}, specializer_->context, specializer_->join_options(scope_, nullptr));
  journal.release(scope_.mark);
  extend(yields, joined.leaves(0, builder));
  aux_pattern_ = std::move(joined.pattern);
  leave();
  return builder.close(std::move(yields));
}

ir::Region TransformScope::discard(ir::Values yields) {
  specializer_->journal.undo(scope_.mark);
  return close(std::move(yields), Value::none());
}

Value TransformScope::replay(std::span<const ValueId> leaves) {
  if (is_in_place_) return aux_;
  const State state = instantiate(aux_pattern_, leaves, specializer_->instantiation(nullptr));
  specializer_->journal.apply(state.heap);
  return passes_exceptions_ ? specializer_->unpack(state.value) : state.value;
}

}  // namespace msc::specialize
