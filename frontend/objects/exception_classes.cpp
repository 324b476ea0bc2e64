// BaseException and its built-in subclasses.
#include <cerrno>

#include <ranges>

#include "frontend/objects/descriptors.h"
#include "frontend/objects/natives.h"

namespace msc::py {
namespace {

struct Family {
  std::string_view base;
  std::string_view members;
};

constexpr Family kFamilies[] = {
    {"BaseException", "Exception GeneratorExit KeyboardInterrupt SystemExit"},
    {"Exception",
     "ArithmeticError AssertionError AttributeError BufferError EOFError ImportError LookupError MemoryError NameError "
     "OSError ReferenceError RuntimeError StopAsyncIteration StopIteration SyntaxError SystemError TypeError "
     "ValueError Warning"},
    {"ArithmeticError", "FloatingPointError OverflowError ZeroDivisionError"},
    {"ImportError", "ModuleNotFoundError"},
    {"LookupError", "IndexError KeyError"},
    {"NameError", "UnboundLocalError"},
    {"OSError",
     "BlockingIOError ChildProcessError ConnectionError FileExistsError FileNotFoundError InterruptedError "
     "IsADirectoryError NotADirectoryError PermissionError ProcessLookupError TimeoutError"},
    {"ConnectionError", "BrokenPipeError ConnectionAbortedError ConnectionRefusedError ConnectionResetError"},
    {"RuntimeError", "NotImplementedError RecursionError"},
    {"SyntaxError", "IndentationError"},
    {"IndentationError", "TabError"},
    {"ValueError", "UnicodeError"},
    {"UnicodeError", "UnicodeDecodeError UnicodeEncodeError"},
    {"Warning",
     "BytesWarning DeprecationWarning FutureWarning ImportWarning PendingDeprecationWarning ResourceWarning "
     "RuntimeWarning SyntaxWarning UnicodeWarning UserWarning"},
};

std::unordered_map<std::string_view, Class*>& classes() {
  static auto& by_name = *new std::unordered_map<std::string_view, Class*>(128);
  return by_name;
}

Class* add_class(std::string_view name, Class* base) {
  Class* cls = Class::create(intern(name), {base});
  cls->has_attributes = true;
  classes()[name] = cls;
  builtins_module().set(name, cls);
  return cls;
}

Exception& self_exception(const Args& args) { return self_of<Exception>(args, exception_class("BaseException")); }

std::vector<Value> arguments_of(const Value& exception) {
  const Value arguments = exception.as<Exception>()->get("args"_name);
  if (arguments.is_symbolic()) escape("an exception's arguments depend on a run-time condition");
  if (const auto* list = arguments.as<List>()) return list->items();
  return arguments.is(Kind::Tuple) ? arguments.as<Tuple>()->items() : std::vector<Value>();
}

// None, the only argument, or all of them.
Value payload_of(const Value& exception) {
  std::vector<Value> arguments = arguments_of(exception);
  if (arguments.size() > 1) return make_tuple(std::move(arguments));
  return arguments.empty() ? Value::none() : arguments[0];
}

void store_arguments(Exception& exception, const Args& args) {
  exception.set("args"_name, make_tuple({args.begin(), args.end()}));
}

Value construct(Class* cls, const Args& args) {
  const auto exception = make<Exception>(cls);
  store_arguments(*exception, args.rest());
  return exception;
}

// Through the built-in `str`, so that it may be a Deferred one.
Value message(const Args& args) {
  self_exception(args);
  return arguments_of(args[0]).empty() ? make_str("") : call(types.str, {payload_of(args[0])});
}

void define_base(Class* cls) {
  cls->static_method("__new__", [cls](const Args& args) { return construct(requested_class(cls, args), args); });
  cls->method("__init__", [](const Args& args) {
    Exception& self = self_exception(args);
    if (!args.keywords.empty()) raise("TypeError", "{}() takes no keyword arguments", type_name(args[0]));
    store_arguments(self, args.rest());
    return Value::none();
  });
  cls->method("__str__", message);
  cls->method("__repr__", [](const Args& args) {
    self_exception(args);
    std::string listed;
    for (const Value& argument : arguments_of(args[0])) listed += (listed.empty() ? "" : ", ") + repr(argument);
    return make_str(fmt::format("{}({})", type_name(args[0]), listed));
  });
  cls->method("with_traceback", [](const Args& args) -> Value { return &self_exception(args); });
  cls->method("add_note", [](const Args& args) {
    Exception& self = self_exception(args);
    args.rest().expect("add_note", 1, 1);
    if (!is_instance(args[1], types.str)) raise("TypeError", "note must be a str, not '{}'", type_name(args[1]));
    if (!self.get("__notes__"_name).is_bound()) self.set("__notes__"_name, make_list({}));
    return call_method(self.get("__notes__"_name), "append"_name, {args[1]});
  });
  cls->set("args"_name, make_tuple({}));
  for (Name name : {"__cause__"_name, "__context__"_name, "__traceback__"_name}) cls->set(name, Value::none());
  cls->set("__suppress_context__"_name, Value::boolean(false));
  cls->pass_choices({"__new__", "__init__"});
}

// Attributes that default to None and can be given by keyword.
void define_fields(std::string_view class_name, const std::vector<Name>& fields) {
  Class* cls = exception_class(class_name);
  for (Name field : fields) cls->set(field, Value::none());
  cls->method("__init__", [fields](const Args& args) {
    Exception& self = self_exception(args);
    for (Name keyword : args.keywords) {
      if (std::ranges::count(fields, keyword) == 0) {
        raise("TypeError", "'{}' is an invalid keyword argument for {}()", keyword->text(), type_name(args[0]));
      }
      self.set(keyword, args.keyword(keyword));
    }
    store_arguments(self, args.rest());
    return Value::none();
  });
}

std::string_view os_error_class(std::int64_t code) {
  switch (code) {
    case ENOENT: return "FileNotFoundError";
    case EEXIST: return "FileExistsError";
    case EISDIR: return "IsADirectoryError";
    case ENOTDIR: return "NotADirectoryError";
    case EACCES:
    case EPERM: return "PermissionError";
    case EPIPE: return "BrokenPipeError";
    case EINTR: return "InterruptedError";
    case ETIMEDOUT: return "TimeoutError";
    default: return "OSError";
  }
}

// OSError(errno, strerror[, filename[, winerror[, filename2]]])
void define_os_error(Class* cls) {
  for (Name name : {"errno"_name, "strerror"_name, "filename"_name, "filename2"_name}) cls->set(name, Value::none());
  cls->static_method("__new__", [cls](const Args& args) {
    Class* requested = requested_class(cls, args);
    if (requested == cls && args.size() > 2 && args[1].is_int())
      requested = exception_class(os_error_class(args[1].as_int()));
    return construct(requested, args);
  });
  cls->method("__init__", [](const Args& args) {
    Exception& self = self_exception(args);
    const Args given = args.rest();
    const bool has_code = given.size() >= 2 && given.size() <= 5;
    store_arguments(self, has_code ? Args{given.values, 2} : given);
    if (!has_code) return Value::none();
    self.set("errno"_name, given[0]);
    self.set("strerror"_name, given[1]);
    if (given.size() > 2) self.set("filename"_name, given[2]);
    if (given.size() > 4) self.set("filename2"_name, given[4]);
    return Value::none();
  });
  cls->method("__str__", [](const Args& args) {
    self_exception(args);
    const auto field = [&](Name name) { return get_attribute(args[0], name); };
    if (field("errno"_name).is_none()) return message(args);
    std::string text = fmt::format("[Errno {}] {}", str(field("errno"_name)), str(field("strerror"_name)));
    if (!field("filename"_name).is_none()) text += ": " + repr(field("filename"_name));
    if (!field("filename2"_name).is_none()) text += " -> " + repr(field("filename2"_name));
    return make_str(std::move(text));
  });
}

}  // namespace

Class* exception_class(std::string_view name) {
  const auto found = classes().find(name);
  return found == classes().end() ? nullptr : found->second;
}

void define_exception_classes() {
  define_base(add_class("BaseException", types.object));
  for (const Family& family : kFamilies) {
    for (const auto name : std::views::split(family.members, ' '))
      add_class({name.begin(), name.end()}, exception_class(family.base));
  }
  define_os_error(exception_class("OSError"));
  for (const char* alias : {"IOError", "EnvironmentError"}) builtins_module().set(alias, exception_class("OSError"));
  define_fields("AttributeError", {"name"_name, "obj"_name});
  define_fields("NameError", {"name"_name});
  define_fields("ImportError", {"name"_name, "path"_name});
  define_fields("SyntaxError", {"filename"_name, "lineno"_name, "offset"_name});
  for (const char* name : {"ImportError", "SyntaxError"}) define_default(exception_class(name), "msg", payload_of);
  define_default(exception_class("StopIteration"), "value", payload_of);
  define_default(exception_class("SystemExit"), "code", payload_of);
  exception_class("KeyError")->method("__str__", [](const Args& args) {
    self_exception(args);
    const std::vector<Value> arguments = arguments_of(args[0]);
    return arguments.size() == 1 ? call(builtins_module().get("repr"_name), {arguments[0]}) : message(args);
  });
}

}  // namespace msc::py
