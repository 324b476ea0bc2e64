#include "frontend/builtins/natives.h"

#include <cerrno>
#include <cstring>

namespace msc::builtins {
namespace {

constexpr std::size_t kDeepestVisit = 1000;
std::vector<const Object*> visiting;

}  // namespace

void reject_self(const Class* cls, std::string_view method, const Args& args) {
  if (args.size() == 0) raise("TypeError", "unbound method {}.{}() needs an argument", cls->name->text(), method);
  raise("TypeError", "descriptor '{}' for '{}' objects doesn't apply to a '{}' object", method, cls->name->text(),
        type_name(known(args[0])));
}

void define(Module& module, std::string_view name, std::size_t least, std::size_t most, Value (*body)(const Args&)) {
  module.function(name, [=](const Args& args) {
    args.expect(name, least, most);
    return body(args);
  });
}

void define_comparisons(Class* cls, Value (*body)(CompareOp, const Value&, const Value&)) {
  for (std::size_t op = 0; op < std::size(kComparisonNames); ++op) {
    const std::string_view name = intern(fmt::format("__{}__", kComparisonNames[op]))->text();
    cls->method(name, [=](const Args& args) {
      args.expect(name, 2, 2);
      if (!is_instance(args[0], cls)) reject_self(cls, name, args);
      return body(static_cast<CompareOp>(op), args[0], args[1]);
    });
  }
}

void make_generic(Class* cls) {
  cls->class_method("__class_getitem__", [](const Args& args) { return args[0]; });
}

NativeFunction deferrable(std::string_view name, NativeFunction function) {
  return [direct = make<Native>(intern(name), std::move(function))](const Args& args) {
    return staging ? text_call(direct, args) : direct->function(args);
  };
}

const Value& known(const Value& value) {
  if (value.is_symbolic()) escape("a value that is known only at run time is needed now");
  return value;
}

std::string path_of(const Value& path) {
  const Value name = path.is(Kind::Instance) ? call_special(path, "__fspath__"_name) : known(path);
  if (!name.is(Kind::Str) && !name.is(Kind::Bytes)) {
    raise("TypeError", "expected str, bytes or os.PathLike object, not {}", type_name(path));
  }
  const std::string& text = name.is(Kind::Str) ? text_of(name) : name.as<Bytes>()->data();
  if (text.find('\0') != std::string::npos) raise("ValueError", "embedded null byte");
  return text;
}

void raise_with(std::string_view class_name, std::initializer_list<Value> arguments) {
  raise(call(exception_class(class_name), arguments).as<Exception>());
}

// OSError picks the subclass for the code.
void raise_os_error(int code, const Value& filename) {
  if (code == EINTR) poll_interrupt();
  const Value number = Value::integer(code);
  const Value message = make_str(std::strerror(code));
  if (filename.is_bound()) raise_with("OSError", {number, message, filename});
  raise_with("OSError", {number, message});
}

Visit::Visit(const Object* container) {
  if (visiting.size() >= kDeepestVisit)
    raise("RecursionError", "maximum recursion depth exceeded in a nested container");
  visiting.push_back(container);
}

Visit::~Visit() { visiting.pop_back(); }

bool Visit::is_cycle() const { return std::ranges::count(visiting, visiting.back()) > 1; }

}  // namespace msc::builtins
