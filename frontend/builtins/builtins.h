// Python's built-in functions, the methods of its built-in types, and the native standard modules.
// All of it runs in host code and during specialization alike.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "frontend/objects/errors.h"
#include "frontend/syntax/diagnostic.h"

namespace msc::builtins {

// Call it once, after py::initialize().
void install();

// Runs the program's exit handlers, and writes out what it has printed or written to files. Raises OSError if that
// fails.
void finalize();

// An exception as the user reads it: its place, its source line, its call chain and what led to it.
syntax::Diagnostic diagnose(const py::Ref<py::Exception>& exception);

// Call-chain levels are innermost first. Each note names the function that was called from its place.
syntax::Diagnostic with_call_chain(std::string message, const std::vector<py::Site>& sites);

// The old file stays whole until the new one is. A device or a pipe is written in place. Gives 0 or an errno.
int replace_file(const std::string& path, std::span<const std::string_view> data);
inline int replace_file(const std::string& path, std::string_view data) {
  return replace_file(path, std::span(&data, 1));
}

// An int of any size, for values past int64.
py::Value make_unsigned(std::uint64_t value);

// An int of any size, modulo 2^64.
std::uint64_t low_bits(const py::Value& integer);

}  // namespace msc::builtins
