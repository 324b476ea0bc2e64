// An error as the user reads it:
//
//   model.py:14:13: error: NameError: name 'totl' is not defined
//           h = totl * 2
//               ^~~~
//   model.py:31:12: note: in 'decode', called from here
#pragma once

#include <string>
#include <vector>

#include "frontend/syntax/parse.h"

namespace msc::syntax {

// A stretch of one line. Line 0 means the whole file, and an empty file name means nowhere.
struct Place {
  std::string file;
  int line = 0;
  int column = 0;
  int length = 0;  // In characters.

  bool operator==(const Place&) const = default;
};

// The part of `span` that lies on its first line.
Place place_of(const Source& source, Span span);

struct Note {
  Place place;
  std::string message;

  bool operator==(const Note&) const = default;
};

struct Diagnostic {
  Place place;
  std::string message;
  std::vector<Note> notes;  // The call chain, innermost first.
  const char* severity = "error";
};

// "in 'function', called from here"
Note called_from(Place call, std::string_view function);

Diagnostic diagnose(const SyntaxError& error);

// Ends in a newline. It quotes any file that was parsed, and abridges long lines and long call chains.
std::string render(const Diagnostic& diagnostic);

}  // namespace msc::syntax
