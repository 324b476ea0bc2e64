// Calls. Every call is inlined, until a function re-enters itself beneath a run-time condition. The specializer then
// starts again and outlines it, as a recursive IR function.
//
//   def power(x, n):                       func @power.1(%x, %n) {
//       if n == 0: return 1.0                if (eq %n, 0) { yield (mul %x, call @power.1 %x, (sub %n, 1)) }
//       return x * power(x, n - 1)                         { yield 1.0 } }
//
// Its parameters and its results are the leaves of two Patterns, which are found by a fixed point, as a loop's is. The
// heap that it writes is part of both.
#include "middle/ops/clone.h"
#include "middle/specialize/specializer.h"
#include "middle/specialize/values/columns.h"
#include "middle/specialize/values/mixed.h"
#include "support/hash.h"

namespace msc::specialize {
namespace {

constexpr std::size_t kMostInlinedOps = 5000;
constexpr std::int64_t kMostInlinedCalls = 20'000;  // Even those that leave no IR.
constexpr std::size_t kDeepestInlined = 400;
constexpr std::size_t kDeepestConditional = 64;
constexpr std::size_t kDeepestWithoutOutline = 200;
constexpr std::size_t kLongestUnderCondition = 100'000;
constexpr int kMostAttempts = 32;

// A hash of the arguments' form. Calls that differ only in numbers and tensors can share one IR function, while a
// recursion that walks a known structure ends by itself.
class Fingerprint {
 public:
  explicit Fingerprint(std::span<const Value> values) { add_all(values); }
  std::size_t hash = 0;

 private:
  void add_all(std::span<const Value> values) {
    for (const Value& value : values)
      if (budget_-- > 0) add(value);
    mix(0);  // Without it, all large trees of pairs would look alike.
  }

  void add(const Value& value) {
    if (!value.is_object() || value.is_symbolic() || value.is(Kind::Array)) return;
    // A wrapper that is entered again around another function is no recursion.
    if (const auto* cell = value.as<py::Cell>()) return cell->peek().is(Kind::Function) ? add(cell->peek()) : void();
    if (const auto* text = value.as<py::Str>()) return mix(text->hash());
    if (const auto* function = value.as<py::Function>()) return mix(reinterpret_cast<std::uintptr_t>(function->code));
    if (const auto* method = value.as<py::Method>()) return add_all(method->contents().fields);
    if (value.object()->cls() == run_time_tuple) return;
    if (const auto* tuple = value.as<py::Tuple>()) {
      if (Specializer::current().policy.stacks_tuples) return;
      mix(tuple->peek().size());
      return add_all(tuple->peek());
    }
    const bool is_from_host = Specializer::current().journal.is_host(*value.object());
    if (!is_from_host && value.is(Kind::List)) return;  // Its class changes when its length becomes unknown.
    mix(is_from_host ? reinterpret_cast<std::uintptr_t>(value.object())
                     : reinterpret_cast<std::uintptr_t>(value.object()->cls()));
  }

  void mix(std::uint64_t part) { hash = hash_combine(hash, part); }

  int budget_ = 500;
};

bool has_flag(py::Function& function, py::Name name) {
  const py::Instance* attributes = function.attributes();
  const Value flag = attributes ? attributes->get(name) : Value();
  return flag.is_bool() && flag.as_bool();
}

// Whether it may be a NumPy array or dtype, of a type that only run time tells, as the result of `eig` is. Real scalars
// that have a common value do not count.
bool is_array_of_unknown_type(const Value& value) {
  const auto* choice = value.as<Choice>();
  return choice && std::ranges::any_of(choice->alternatives, [&](const Value& each) {
           return each.is_object() && tracing::is_numpy_class(each.object()->cls()) &&
                  !(choice->common && scalar_dtype(each));
         });
}

// The first argument, or item of one, that passes the test. Long sequences are passed over.
Value find_among(std::span<const Value> arguments, FunctionRef<bool(const Value&)> test) {
  constexpr std::size_t kMostItems = 4;
  for (const Value& argument : arguments) {
    std::span<const Value> items(&argument, 1);
    if (const auto* tuple = argument.as<py::Tuple>()) items = tuple->peek();
    if (const auto* list = argument.as<py::List>()) items = list->peek();
    if (items.size() > kMostItems) continue;
    if (const auto found = std::ranges::find_if(items, test); found != items.end()) return *found;
  }
  return {};
}

// A frame for the same call, which has not started.
Ref<py::Frame> frame_like(const py::Frame& model, std::vector<Value> slots) {
  const auto frame = py::make<py::Frame>(*model.code);
  frame->restore({.fields = std::move(slots)});
  frame->caller = model.caller;
  return frame;
}

}  // namespace

// A function whose patterns are being found. Each starts as exact as it can be, and widens until every call fits.
struct Specializer::Outline {
  struct Widened {
    const Outline* outline;
  };

  py::Frame& first_call;
  std::size_t fingerprint;
  Scope scope;
  std::string name = unique_name(first_call.code->name->text());
  Pattern entry;
  State formal;                   // The entry pattern around the function's arguments.
  std::optional<Pattern> result;  // None while it is not known to return.
  bool is_recursive = false;
  bool passes_exceptions = false;  // Its result is an outcome, since a call of it has a handler around it.
};

Value Specializer::call(py::Function& function, py::Frame& frame) {
  const py::Code& code = *frame.code;
  // The library reads dtypes and ranks as known values, so it runs once for each, as a native does.
  const auto is_undecided = [&](const Value& value) {
    return is_array_of_unknown_type(value) && !known_arm(value.as<Choice>()->tag);
  };
  const Value array = code.source->is_library ? find_among(frame.contents().fields, is_undecided) : Value();
  if (array.is_bound() && !has_flag(function, "takes_choices"_name)) {
    return split(array, [&](const Value&) {
      const Ref<py::Frame> again = frame_like(frame, frame.contents().fields);
      const ScopedValue running(py::interpreter.frame, again.get());
      return call(function, *again);
    });
  }
  if (code.source->is_library || code.is_generator) return inline_call(frame);
  if (calls_.empty() && entry_name_ == "main") entry_name_ = code.name->text();
  check_size();
  // Inlined to no known depth, a recursion that doubles a list would fill the memory.
  const auto is_huge = [&](const Value& value) {
    const auto* list = value.as<py::List>();
    return list && list->peek().size() > kLongestUnderCondition && !journal.is_host(*list);
  };
  if (!policy.allowed.outline && conditions() > 0 && std::ranges::any_of(frame.contents().fields, is_huge))
    py::escape("its recursion has no bound that is known in advance");
  const ActiveCall call{
      &code, Fingerprint(frame.contents().fields).hash, conditions(), op_count(), ++calls_run_, isolation_depth_};
  const bool is_outlined =
      policy.allowed.outline && (policy.outlined.contains(&code) || has_flag(function, "no_inline"_name));
  if (!policy.allowed.outline || !policy.outlined.contains(&code)) notice_recursion(call);
  const Pushed active(calls_, call);
  return is_outlined ? call_outlined(frame, call.fingerprint) : inline_call(frame);
}

Value Specializer::inline_call(py::Frame& frame) {
  Exits exits = converge([&] { return Exits::only(frame.run()); });
  if (Exit* raising = exits.ways.size() > 1 ? exits.find(Flow::Raise) : nullptr) {
    // The frame is dead on that path, and joining its variables could only fail.
    Contents dead = frame.contents();
    std::ranges::fill(dead.fields, Value());
    raising->heap = combine(std::move(raising->heap), {{&frame, std::move(dead)}});
  }
  resume(std::move(exits), Flow::Return);
  return frame.result();
}

// Restarts with the function outlined if inlining it shows no sign of ending.
void Specializer::notice_recursion(const ActiveCall& call) {
  std::size_t nested = 0;
  std::size_t conditional = 0;
  bool is_unbounded = false;
  for (const ActiveCall& outer : calls_) {
    if (outer.code != call.code) continue;
    const bool is_conditional = outer.conditions < call.conditions;
    const bool is_large = outer.isolation_depth == call.isolation_depth &&
                          (call.first_op - outer.first_op > kMostInlinedOps ||
                           call.number - outer.number > kMostInlinedCalls || ++nested > kDeepestInlined);
    conditional += is_conditional ? 1 : 0;
    is_unbounded = is_unbounded || (outer.fingerprint == call.fingerprint && (is_conditional || is_large));
  }
  if (!policy.allowed.outline) {
    if (conditional > kDeepestWithoutOutline) py::escape("its recursion has no bound that is known in advance");
    return;
  }
  if (!is_unbounded && conditional <= kDeepestConditional) return;
  policy.outlined.insert(call.code);
  throw Restart{};
}

Value Specializer::call_outlined(py::Frame& frame, std::size_t fingerprint) {
  give_up_identities();
  policy.taken.outline = true;
  const auto arguments = [&] { return py::make_tuple(frame.contents().fields); };
  for (Outline* outline : outlines_) {
    if (outline->first_call.code != frame.code || outline->fingerprint != fingerprint) continue;
    outline->is_recursive = true;
    return append_call(*outline, arguments());
  }
  if (outlines_.size() > kDeepestConditional)
    fail_to_settle("the arguments of a recursive function keep changing in structure");

  const Savepoint start = savepoint();
  Outline outline{frame, fingerprint, start.scope};
  outline.passes_exceptions = trace.handlers > 0;
  const State first{{}, arguments()};
  outline.entry = join({&first, 1}, context, join_options(start.scope, frame.code)).pattern;
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    roll_back(start);
    try {
      if (!define_outlined(outline, start)) continue;
      Exits exits = converge([&] { return Exits::only(Flow::Return, append_call(outline, first.value)); });
      commit(start);
      return resume(std::move(exits), Flow::Return).value;
    } catch (const Outline::Widened& widened) {
      if (widened.outline != &outline) throw;
    }
  }
  fail_to_settle("the arguments or results of a recursive function keep changing in type or structure");
}

// Specializes the body from the entry pattern. False if the result pattern, which the recursive calls assumed, had to
// be widened.
bool Specializer::define_outlined(Outline& outline, const Savepoint& start) {
  ir::Builder& builder = trace.builder;
  py::Code& code = *outline.first_call.code;
  builder.open();
  std::vector<Ref<Object>> copies;
  outline.formal = instantiate(outline.entry, add_arguments(builder, outline.entry.types()),
                               {trace, aliases, &code, false, &copies});
  for (const Ref<Object>& copy : copies) aliases.freeze(*copy);
  journal.apply(outline.formal.heap);

  const Ref<py::Frame> frame = frame_like(outline.first_call, outline.formal.value.as<py::Tuple>()->peek());
  const Aliases::Time body_start = aliases.now();
  Arm body = [&] {
    const ScopedValue running(py::interpreter.frame, frame.get());
    const Pushed defining(outlines_, &outline);
    const IsolatedRegion isolated(*this, outline.passes_exceptions);
    const ScopedValue epoch(trip_epoch, start.scope.mark.epoch);
    const auto run = [&] {
      if (policy.outlined.contains(&code)) poll_interrupt();
      return inline_call(*frame);
    };
    return close_arm(start.scope, evaluate([&] { return outline.passes_exceptions ? outcome_of(run) : run(); }));
  }();

  aliases.repeat_since(body_start, start.scope.mark.epoch);

  if (Exit* end = body.exits.find(Flow::Next)) {
    std::vector<State> states;
    if (outline.is_recursive && outline.result) {
      builder.open();
      states.push_back(
          instantiate(*outline.result, add_arguments(builder, outline.result->types()), instantiation(&code)));
      builder.close();
    }
    states.push_back({std::move(end->heap), end->value, &body.region});
    Joined joined = join(states, context, join_options(start.scope, &code));
    const bool is_settled = !outline.is_recursive || (outline.result && joined.pattern.same_as(*outline.result));
    ir::Values yields;
    if (is_settled) within(&body.region, builder, [&] { yields = joined.leaves(states.size() - 1, builder); });
    body.region.yields = std::move(yields);
    outline.result = std::move(joined.pattern);
    if (!is_settled) return false;
  } else if (outline.result) {
    for (const ir::Type* type : outline.result->types()) body.region.yields.push_back(builder.undef(type));
  }
  std::erase_if(functions, [&](const OutlinedFunction& earlier) { return earlier.name == outline.name; });
  functions.push_back({outline.name, std::move(body.region), outline.result.value_or(Pattern()).types(),
                       !policy.outlined.contains(&code)});
  return true;
}

Value Specializer::append_call(Outline& outline, const Value& arguments) {
  if (trace.handlers > 0 && !std::exchange(outline.passes_exceptions, true)) {
    outline.result.reset();
    throw Outline::Widened{&outline};
  }
  // A join reads what a delta lacks from the live heap, so the formal state must name all that has changed.
  const HeapDelta written = journal.written_since(outline.scope.mark);
  State formal = outline.formal;
  formal.heap = combine(combine(formal.heap, journal.as_at(outline.scope.mark)), formal.heap);
  const State states[] = {std::move(formal), {written, arguments}};
  Joined joined = join(states, context, join_options(outline.scope, outline.first_call.code));
  if (!joined.pattern.same_as(outline.entry)) {
    outline.entry = std::move(joined.pattern);
    throw Outline::Widened{&outline};
  }
  trace.locate();
  const ir::OpId call = trace.builder.append(Opcode::Call, joined.leaves(1, trace.builder),
                                             outline.result.value_or(Pattern()).types(), {.name = outline.name});
  if (!outline.result) {  // A call with no effect and no result would be dropped, as if it had returned.
    trace.builder.append(Opcode::Raise, {}, {}, {.name = "RecursionError", .text = "this recursion never ends"});
    throw Unreachable{};
  }
  const State after =
      instantiate(*outline.result, trace.function[call].results, instantiation(outline.first_call.code));
  journal.apply(after.heap);
  return outline.passes_exceptions ? unpack(after.value) : after.value;
}

}  // namespace msc::specialize
