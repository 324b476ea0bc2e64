// Text that depends on run-time values: strings, prints and raises.
#include "middle/specialize/transform/scope.h"

namespace msc::specialize {
namespace {

// A format string over IR values that comes close to how some values print.
class PlainText {
 public:
  explicit PlainText(Trace& trace) : trace_(trace) {}

  void add_all(std::span<const Value> values, std::string_view separator) {
    for (const Value& value : values) {
      if (&value != values.data()) format += separator;
      add(value);
    }
  }

  std::string format;
  ir::Values operands;

 private:
  void add(const Value& value) {
    if (const auto* unknown = value.as<Unknown>()) return add_data(*unknown->data);
    if (auto* array = value.as<Array>()) return add_data(*array->read());
    if (const auto* deferred = value.as<Deferred>()) return add_call(deferred->field(0).as<py::Tuple>()->peek());
    if (const auto* tuple = value.as<py::Tuple>()) {
      format += '(';
      add_all(tuple->items(), ", ");
      format += ')';
    } else if (!value.is_object() || py::class_of(value) == py::types.str) {
      for (const char c : py::str(value)) format.append(c == '{' || c == '}' ? 2 : 1, c);
    } else {
      format += fmt::format("<{}>", py::type_name(value));
    }
  }

  // f-strings and `+` come out as written, but for format specs. Of another call, the arguments are listed.
  void add_call(std::span<const Value> packed) {
    const auto* native = packed[0].as<py::Native>();
    const std::string_view name = native ? std::string_view(native->name->text()) : "";
    const std::span<const Value> arguments = packed.subspan(2);
    const bool is_field = name == "format" && !arguments[0].is(Kind::Str);
    add_all(is_field ? arguments.first(1) : arguments, name == "join" || name == "__add__" ? "" : " ");
  }

  void add_data(const Data& data) {
    format += "{}";
    operands.push_back(trace_.value_of(data));
  }

  Trace& trace_;
};

bool is_container(const Object& object) {
  const Kind kind = object.kind();
  return kind == Kind::Tuple || kind == Kind::List || kind == Kind::Dict || kind == Kind::Method ||
         kind == Kind::Instance;
}

// A deferred string shows its arguments as they are now, whatever is written to them later.
Value deep_copy(const Value& value, std::unordered_map<const Object*, Value>& copies) {
  if (auto* array = value.as<Array>())
    return copy_with(*array, {array->cls(), nullptr, {array->read()}, array->attributes()});
  if (!value.is_object() || !is_container(*value.object())) return value;
  Object& object = *value.object();
  if (const auto found = copies.find(&object); found != copies.end()) return found->second;
  py::check_native_stack();
  const Ref<Object> copy = object.blank();
  copies[&object] = copy;
  object.did_read();
  Contents contents = object.contents();
  bool is_plain = true;
  for (Value& field : contents.fields) {
    const Value original = std::exchange(field, deep_copy(field, copies));
    is_plain = is_plain && field.identical(original) && !field.is_symbolic();
  }
  if (is_plain && value.is(Kind::Instance)) return copies[&object] = value;  // It may be an enum's member.
  copy->restore(std::move(contents));
  return copy;
}

const ir::Location* location_of(const py::Exception& exception, std::size_t host_depth) {
  const ir::Location* location = nullptr;
  for (std::size_t level = exception.places.size() - std::min(host_depth, exception.places.size()); level-- > 0;) {
    if (exception.places[level].source->is_library) continue;
    py::Site site = exception.places[level].site();
    location = ir::Location::intern(
        {std::move(site.file), std::move(site.function), site.line, site.column, site.length, location});
  }
  return location;
}

}  // namespace

Value Specializer::text_call(const Value& function, const py::Args& args) {
  const std::span all(args.values, args.size() + args.keywords.size());
  const auto is_plain = [](const Value& value) { return !value.is_object() || value.is(Kind::Str); };
  if (function.is(Kind::Native) && std::ranges::all_of(all, is_plain)) return py::call(function, args);
  if (std::ranges::none_of(all, &Value::is_symbolic)) {
    const Savepoint start = savepoint();
    std::optional<Exits> exits;
    try {
      exits = evaluate([&] { return py::call(function, args); });
    } catch (const py::Escape&) {
      roll_back(start);
    }
    commit(start);
    if (exits) return resume(std::move(*exits), Flow::Next).value;
  }
  std::unordered_map<const Object*, Value> copies;
  return py::make<Deferred>(deep_copy(pack_call(function, args), copies));
}

void Specializer::print(const Value& print, const py::Args& args) {
  PlainText text(trace);
  const tracing::Dialect* dialect = tracing::dialect();
  text.add_all({args.begin(), args.size()}, dialect && dialect->print_line.is_bound() ? "\n" : " ");
  trace.locate();
  append_effect(Opcode::Print, {{}, pack_call(print, args)}, {.dialect = dialect}, {.text = std::move(text.format)},
                std::move(text.operands));
}

void Specializer::raise_at_run_time(const Value& exception, bool is_sure) {
  if (exception.is(Kind::Choice)) {
    converge(
        [&] { return Exits::only(split_flow(exception, [](const Value& each) -> Flow { throw Raising{each}; })); });
    return;
  }
  const py::Exception& known = *exception.as<py::Exception>();
  const bool is_interrupt = py::Error{exception.as<py::Exception>()}.is("KeyboardInterrupt");
  if (hidden_handlers_ > 0 && (!is_interrupt || interrupt_handlers_ > 0))
    throw py::Escape{"a `try` or `with` surrounds a function that may raise under vjp, vmap or a `bprop`",
                     known.places};
  if (is_sure && conditions() == 0 && outlines_.empty()) sure_exception_ = exception;

  PlainText text(trace);
  if (const Value args = known.get("args"_name); args.is(Kind::Tuple))
    text.add_all(args.as<py::Tuple>()->items(), ", ");
  trace.builder.set_location(location_of(known, host_depth_));
  // What was written before the raise stays written. To carry that into every derivative and recursion would slow
  // them, so an error there has the call run again. An interrupt cannot be repeated.
  const bool keeps_writes = isolation_depth_ == 0 || is_interrupt;
  if (is_interrupt) TransformScope::write_back_all();
  State state{keeps_writes ? host_writes() : HeapDelta(), exception};
  append_effect(Opcode::Raise, state, {.keeps_writes = keeps_writes, .host_depth = host_depth_},
                {.name = known.cls()->name->text(), .text = std::move(text.format)}, std::move(text.operands));
}

void Specializer::append_effect(Opcode code, const State& state, Effects::Site site, ir::Attributes attributes,
                                ir::Values shown) {
  if (!options_.arguments_only) {
    JoinOptions how = for_host();
    how.copies_written = code == Opcode::Print;
    Joined joined = join({&state, 1}, context, how);
    if (code == Opcode::Raise) check_identities(joined);
    const auto count = static_cast<std::int64_t>(shown.size());
    extend(shown, joined.leaves(0, trace.builder));
    site.pattern = std::move(joined.pattern);
    attributes.ints = {effects_.add(std::move(site)), count};
  }
  trace.builder.append(code, std::move(shown), {}, std::move(attributes));
}

}  // namespace msc::specialize
