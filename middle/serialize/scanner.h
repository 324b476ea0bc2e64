// Reads what spelling.h writes: the words, strings, types and elements of the text form, of which JSON has the last
// two. Everything here trusts nothing, and throws OpError (ValueError) with the cause; the caller adds the place.
#pragma once

#include <string>
#include <string_view>

#include "middle/ir/ir.h"
#include "support/function_ref.h"

namespace msc::ir {

inline constexpr int kDeepestRegion = 10'000;  // Passes recurse over regions.

// A cursor that skips spaces and `#` comments. It passes the end of a line only in end_line.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text), line_start_(text.data()) { take(0); }

  bool at(std::string_view mark) const { return rest_.starts_with(mark); }
  bool at_end() const { return rest_.empty(); }
  bool at_line_end() const { return at_end() || at("\n"); }
  std::string_view next_word() const;  // Empty if there is none.

  // A mark is punctuation, or a whole word.
  bool accept(std::string_view mark);
  void expect(std::string_view mark);
  void end_line();  // And any blank lines after it.

  std::string_view word(std::string_view what);
  std::string quoted();
  std::string name() { return at("\"") ? quoted() : std::string(word("a name")); }
  std::int64_t integer();
  const Type* type(int depth = 0);

  // Items between commas: one or more, or else any number up to the closing mark.
  void list(FunctionRef<void()> item);
  void list(FunctionRef<void()> item, std::string_view close);

  [[noreturn]] void expected(std::string_view what);

  // The line, column and length of what was read last, or of what was not expected.
  Location place() const;

 private:
  std::string_view take(std::size_t size);

  std::string_view rest_;
  std::string_view last_;
  const char* line_start_;
  int line_ = 1;
};

// A constant of that type, from the words of its elements. A complex element is two of them.
Tensor read_tensor(const Type* type, std::size_t word_count, FunctionRef<std::string(std::size_t)> word_at);

}  // namespace msc::ir
