// Python exceptions, which travel as the C++ exception Error.
#pragma once

#include <fmt/core.h>

#include "frontend/objects/classes.h"
#include "frontend/syntax/source.h"
#include "support/interrupt.h"

namespace msc::py {

// One step of a call chain.
struct Site {
  std::string file;
  std::string function;
  int line = 0;
  int column = 0;
  int length = 0;  // Of the expression on its first line, in characters.
};

// The same, as cheaply as it can be noted when an exception is raised.
struct Place {
  const syntax::Source* source;
  syntax::Span span;
  Name function;

  Site site() const;
};

// An instance of BaseException. `args`, `__cause__` and `__context__` are ordinary attributes.
class Exception : public Instance {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Exception; }
  explicit Exception(Class* cls) : Instance(cls, Kind::Exception) {}

  // The user's frames, innermost first; the library's too where there is no other, or MSC_TRACE_LIBRARY is set.
  std::vector<Site> call_chain() const;
  Ref<Object> blank() const override;

  std::vector<Site> compiled_sites;  // Inside compiled code, below `places`.
  std::vector<Place> places;
  std::string hint;  // A sentence that describe() adds to the message.
};

struct Error {
  Ref<Exception> exception;

  bool is(std::string_view class_name) const;
};

// A built-in exception class by name, such as "ValueError"; null if there is none.
Class* exception_class(std::string_view name);

// "NameError: name 'totl' is not defined. Did you mean: 'total'?"
std::string describe(Exception& exception);

// These two suggest a near name, in describe() but not in the exception's str().
[[noreturn]] void raise_name_error(Name name, const std::vector<Name>& visible);
[[noreturn]] void raise_attribute_error(const Value& object, Name name);

// Notes the call chain, unless the exception has one, and throws Error.
[[noreturn]] void raise(Ref<Exception> exception);
[[noreturn]] void raise_message(std::string_view class_name, std::string message);

template <class... Parts>
[[noreturn]] void raise(std::string_view class_name, fmt::format_string<Parts...> format, Parts&&... parts) {
  raise_message(class_name, fmt::format(format, std::forward<Parts>(parts)...));
}

// Raises KeyboardInterrupt if Ctrl-C has been pressed. Every call, trip and long native loop does this.
inline void poll_interrupt() {
  if (take_interrupt()) [[unlikely]]
    raise_message("KeyboardInterrupt", "");
}

// The exception that an `except` block is handling, for sys.exc_info(); unbound if none.
inline Value handled_exception() { return interpreter.handled ? *interpreter.handled : Value(); }

// The running frames, innermost first.
std::vector<Place> current_places();

}  // namespace msc::py
