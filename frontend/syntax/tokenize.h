// Source text to the tokens that the parser reads: logical lines, indentation and keywords.
#pragma once

#include <cstdint>
#include <vector>

#include "frontend/syntax/source.h"

namespace msc::syntax {

// The type is one of the grammar's. NEWLINE and DEDENT are empty and sit where the line's last token ends.
struct Lexeme {
  std::uint32_t type;
  Span span;
};

// Neither result has an end marker. Both throw SyntaxError.
std::vector<Lexeme> tokenize_file(const Source& source);
// Reads a stretch of an f-string as if it stood in parentheses.
std::vector<Lexeme> tokenize_field(const Source& source, Span field);

}  // namespace msc::syntax
