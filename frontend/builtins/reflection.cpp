// The built-in functions that inspect objects and classes.
#include "frontend/builtins/strings.h"
#include "frontend/objects/evaluator.h"
#include "frontend/objects/identity.h"

namespace msc::builtins {
namespace {

Name attribute_name(const Value& name) {
  if (!is_str(name)) raise("TypeError", "attribute name must be string, not '{}'", type_name(name));
  return intern(text_of(name));
}

// Abstract classes claim others through their metaclass.
bool is_claimed(Class* base, Name hook, const Value& candidate) {
  if (base->cls() == types.type) return false;
  const Value answer = call_special(base, hook, {candidate});
  return answer.is_bound() && is_true(answer);
}

bool any_class(const Value& classes, std::string_view function, FunctionRef<bool(Class*)> test) {
  if (auto* cls = classes.as<Class>()) return test(cls);
  const auto* tuple = known(classes).as<Tuple>();
  if (!tuple) raise("TypeError", "{}() arg 2 must be a type, a tuple of types, or a union", function);
  const Visit visit(tuple);
  return std::ranges::any_of(tuple->items(), [&](const Value& each) { return any_class(each, function, test); });
}

bool derives(Class* cls, Class* base) {
  // For a class that should derive from float or complex, but has another native base.
  if (const Cell* cell = cls->lookup_cell("_counts_as"_name); cell && cell->peek().identical(base)) return true;
  return cls->is_subclass_of(base) || is_claimed(base, "__subclasscheck__"_name, cls);
}

Value isinstance(const Args& args) {
  if (args[0].is(Kind::Choice)) {
    return staging->split(args[0], [&](const Value& alternative) {
      const Value operands[] = {alternative, args[1]};
      return isinstance({operands, 2});
    });
  }
  return Value::boolean(any_class(args[1], "isinstance", [&](Class* base) {
    return derives(class_of(args[0]), base) || is_claimed(base, "__instancecheck__"_name, args[0]);
  }));
}

Value issubclass(const Args& args) {
  auto* cls = args[0].as<Class>();
  if (!cls) raise("TypeError", "issubclass() arg 1 must be a class");
  return Value::boolean(any_class(args[1], "issubclass", [&](Class* base) { return derives(cls, base); }));
}

// Calls `use` on the attribute, which is unbound where it is absent. That may differ between run-time paths.
Value with_attribute(const Args& args, FunctionRef<Value(const Value&)> use) {
  const Name name = attribute_name(args[1]);
  const auto* instance = staging ? args[0].as<Instance>() : nullptr;
  if (const Value own = instance ? instance->get(name) : Value();
      own.is(Kind::Choice) && !instance->cls()->lookup_cell(name) && !instance->cls()->lookup_cell("__getattr__"_name))
    return staging->split(own, use);
  return use(find_attribute(args[0], name));
}

Value getattr(const Args& args) {
  if (args.size() == 2) return get_attribute(args[0], attribute_name(args[1]));
  return with_attribute(args, [&](const Value& found) { return found.is_bound() ? found : args[2]; });
}

std::int64_t identity(const Value& value) {
  if (known(value).is_object()) return address_of(*value.object());
  // Odd, and so never an address.
  return static_cast<std::int64_t>((hash(value) << 4 | static_cast<std::size_t>(value.tag()) << 1 | 1) & INT64_MAX);
}

Value locals(const Args& /*args*/) {
  const auto variables = make<Dict>();
  for (auto& [name, value] : current_locals()) variables->set(name, std::move(value));
  return variables;
}

Value vars(const Args& args) {
  if (args.size() == 0) return locals(args);
  Value variables = find_attribute(args[0], "__dict__"_name);
  if (!variables.is_bound()) raise("TypeError", "vars() argument must have __dict__ attribute");
  return variables;
}

Value dir(const Args& args) {
  Value names = args.size() == 0 ? locals(args) : call_special(args[0], "__dir__"_name);
  if (!names.is_bound()) {
    const std::vector<Name> found = attribute_names(args[0]);
    names = make_list({found.begin(), found.end()});
  }
  return call(builtins_module().get("sorted"_name), {call(types.set, {names})});
}

Value import_by_name(const Args& args) {
  const auto given = args.bind("__import__", {"name", "globals", "locals", "fromlist", "level"}, 1);
  const std::string& name = text_of(given[0]);
  const Ref<Module> last = import_module(name);
  return flag(given[3]) ? last : import_module(name.substr(0, name.find('.')));
}

}  // namespace

void install_reflection() {
  Module& module = builtins_module();
  define(module, "isinstance", 2, 2, isinstance);
  define(module, "issubclass", 2, 2, issubclass);
  define(module, "callable", 1, 1, [](const Args& args) { return Value::boolean(is_callable(args[0])); });
  define(module, "id", 1, 1, [](const Args& args) { return Value::integer(identity(args[0])); });
  define(module, "getattr", 2, 3, getattr);
  define(module, "hasattr", 2, 2, [](const Args& args) {
    return with_attribute(args, [](const Value& found) { return Value::boolean(found.is_bound()); });
  });
  define(module, "setattr", 3, 3, [](const Args& args) {
    set_attribute(args[0], attribute_name(args[1]), args[2]);
    return Value::none();
  });
  define(module, "delattr", 2, 2, [](const Args& args) {
    set_attribute(args[0], attribute_name(args[1]), {});
    return Value::none();
  });
  define(module, "globals", 0, 0, [](const Args&) { return get_attribute(&current_module(), "__dict__"_name); });
  define(module, "locals", 0, 0, locals);
  define(module, "vars", 0, 1, vars);
  define(module, "dir", 0, 1, dir);
  module.function("__import__", import_by_name);
  module.set("__debug__", Value::boolean(true));
  module.pass_choices({"isinstance"});
}

}  // namespace msc::builtins
