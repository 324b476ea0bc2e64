// What the files of this layer share: how natives are defined, and each file's installer.
#pragma once

#include "frontend/objects/interpreter.h"
#include "frontend/objects/iterators.h"
#include "frontend/objects/small_numbers.h"

namespace msc::builtins {

using namespace py;  // NOLINT(google-build-using-namespace): this layer is that one's standard library.

inline constexpr std::size_t kMany = -1;

// What the operators are called in special methods such as __add__, in the order of BinaryOp and of CompareOp.
inline constexpr std::string_view kOperatorNames[] = {"add", "sub",    "mul",    "matmul", "truediv", "floordiv", "mod",
                                                      "pow", "lshift", "rshift", "and",    "xor",     "or"};
inline constexpr std::string_view kComparisonNames[] = {"eq", "ne", "lt", "le", "gt", "ge"};

[[noreturn]] void reject_self(const Class* cls, std::string_view method, const Args& args);

// Defines the methods of a class whose instances are a `Self`. A body gets its instance, and the other arguments.
template <class Self>
class Methods {
 public:
  using Body = Value (*)(Self& self, const Args& args);

  explicit Methods(Class* cls) : cls_(cls) {}

  // A method of positional arguments only. One whose body returns nothing gives None.
  void add(std::string_view name, std::size_t least, std::size_t most, Body body) const {
    add_positional(name, least, most, body);
  }
  void add(std::string_view name, std::size_t least, std::size_t most, void (*body)(Self&, const Args&)) const {
    add_positional(name, least, most, [body](Self& self, const Args& args) { return body(self, args), Value::none(); });
  }

  // A method that checks its own arguments.
  void add(std::string_view name, Body body) const {
    cls_->method(name, [=, cls = cls_](const Args& args) {
      Self& self = self_of(cls, name, args);
      return body(self, args.rest());
    });
  }

 private:
  void add_positional(std::string_view name, std::size_t least, std::size_t most, auto body) const {
    cls_->method(name, [=, cls = cls_](const Args& args) {
      Self& self = self_of(cls, name, args);
      const Args rest = args.rest();
      rest.expect(name, least, most);
      return body(self, rest);
    });
  }

  static Self& self_of(const Class* cls, std::string_view name, const Args& args) {
    if (args.size() > 0 && args[0].is_object()) {
      Object* object = args[0].object();
      if (Self::has_kind(object->kind()) && (object->cls() == cls || object->cls()->is_subclass_of(cls))) {
        return static_cast<Self&>(*object);
      }
    }
    reject_self(cls, name, args);
  }

  Class* cls_;
};

// A function of positional arguments only.
void define(Module& module, std::string_view name, std::size_t least, std::size_t most, Value (*body)(const Args&));

// The same, for one that calls the operating system, and so runs only in host code.
void define_call(Module& module, std::string_view name, std::size_t least, std::size_t most,
                 Value (*body)(const Args&));

// Defines the six rich comparisons.
void define_comparisons(Class* cls, Value (*body)(CompareOp op, const Value& left, const Value& right));

// Makes `list[int]` mean `list`.
void make_generic(Class* cls);

// Wraps a function that makes a str, so that it gives a Deferred str when it needs a run-time value.
NativeFunction deferrable(std::string_view name, NativeFunction function);

template <class T, class... Parts>
Ref<T> make_as(Class* cls, Parts&&... parts) {
  Ref<T> object = make<T>(std::forward<Parts>(parts)...);
  object->set_class(cls);
  return object;
}

// Escapes if the value comes only at run time.
const Value& known(const Value& value);

inline bool is_given(const Value& argument) { return argument.is_bound() && !argument.is_none(); }
inline bool flag(const Value& argument) { return argument.is_bound() && is_true(argument); }
inline Value count_value(std::size_t count) { return Value::integer(static_cast<std::int64_t>(count)); }
inline Value hash_value(std::size_t hash) { return count_value(hash); }

// The text of a str, or of a path-like object.
std::string path_of(const Value& path);

[[noreturn]] void raise_with(std::string_view class_name, std::initializer_list<Value> arguments);
[[noreturn]] void raise_os_error(int code, const Value& filename = {});

// Lives while a native looks inside a container, which may hold itself or be nested without bound.
class Visit {
 public:
  explicit Visit(const Object* container);
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit();

  bool is_cycle() const;
};

void install_reflection();
void install_integers();
void install_floats();
void install_strings();
void install_string_methods();
void install_string_formatting();
void install_bytes();
void install_sequences();
void install_ranges();
void install_dicts();
void install_sets();
void install_iterators();
void install_functions();
void install_streams();

// Raises OSError if any of them cannot be written.
void flush_streams();

void add_standard_streams(Module& sys);
Value open_stream(const Args& args);

void fill_sys(Module& module);
void fill_math(Module& module);
void fill_time(Module& module);
void fill_posix(Module& module);
void fill_host(Module& module);
void fill_processes(Module& module);
void fill_regex(Module& module);
void fill_operator(Module& module);
void fill_json(Module& module);
void fill_unicodedata(Module& module);
void fill_zip(Module& module);
void fill_zlib(Module& module);

}  // namespace msc::builtins
