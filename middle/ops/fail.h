// Throws an OpError with a formatted message. `type` is the name of the Python exception.
#pragma once

#include <fmt/core.h>

#include "middle/tensor/error.h"

namespace msc::ir {

[[noreturn, gnu::noinline]] inline void throw_op_error(const char* type, fmt::string_view format,
                                                       fmt::format_args arguments) {
  throw OpError{type, fmt::vformat(format, arguments)};
}

template <class... Args>
[[noreturn]] void fail(const char* type, fmt::format_string<Args...> format, Args&&... arguments) {
  throw_op_error(type, format, fmt::make_format_args(arguments...));
}

}  // namespace msc::ir
