// Functions, natives and methods, and the arguments that they are called with.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "frontend/objects/containers.h"

namespace msc::py {

class Module;
struct Code;

// Borrowed from the caller: the positional values, and then one more value for each keyword.
struct Args {
  const Value* values = nullptr;
  std::size_t count = 0;  // Of the positional ones.
  std::span<const Name> keywords;

  std::size_t size() const { return count; }
  const Value& operator[](std::size_t index) const { return values[index]; }
  const Value* begin() const { return values; }
  const Value* end() const { return values + count; }
  Args rest(std::size_t skip = 1) const { return {values + skip, count - skip, keywords}; }
  Value keyword(Name name) const;  // Unbound if it was not given.

  // Raises TypeError unless there are this many positional arguments and no keywords.
  void expect(std::string_view function, std::size_t least, std::size_t most) const {
    if (count < least || count > most || !keywords.empty()) reject(function, least, most);
  }
  // One value for each parameter, given by position or by keyword; unbound where it was left out.
  std::vector<Value> bind(std::string_view function, std::initializer_list<std::string_view> parameters,
                          std::size_t required) const;

 private:
  [[noreturn]] void reject(std::string_view function, std::size_t least, std::size_t most) const;
};

using NativeFunction = std::function<Value(const Args&)>;

// A native never sees a Choice among its arguments, or directly inside a tuple or list among them:
// it is called once for each alternative. One that only stores its arguments opts out with `takes_choices`.
class Native : public Object {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Native; }
  Native(Name name, NativeFunction function, bool is_method = false);

  bool is_mutable() const override { return false; }

  Name name;
  NativeFunction function;
  bool is_method;  // Binds to an instance when found on its class.
  bool takes_choices = false;
};

// A function written in Python. Its attributes, __name__ and __doc__ included, work as any object's do.
class Function : public Object {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Function; }
  explicit Function(Code* code);

  Ref<Object> blank() const override { return make<Function>(code); }
  bool is_mutable() const override { return false; }

  Code* code;
  std::vector<Value> captures;  // The default of each parameter that has one, then the closure's Cells.

 private:
  void save(Contents& contents) const override;
  void load(Contents& contents) override { captures = std::move(contents.fields); }
};

class Method : public WithFields<Method, Object, 2> {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Method; }
  explicit Method(Value function = {}, Value self = {});

  const Value& function() const { return field(0); }
  const Value& self() const { return field(1); }
  bool is_mutable() const override { return false; }
};

}  // namespace msc::py
