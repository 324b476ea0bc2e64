// Splits lines of delimited text into rows of fields, for the `csv` module and for NumPy's readers.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace msc::text {

// Each mark is UTF-8, and is empty if the format has none.
struct RowFormat {
  std::string delimiter;  // With none, runs of whitespace separate the fields.
  std::string quote;
  std::string escape;
  std::vector<std::string> comments;
  bool doubles_quotes = true;
  bool skips_initial_space = false;
  bool is_strict = false;  // A closing quote must end its field.
};

// Many short strings in one buffer, with a byte after each. So a plain line is copied in one piece.
class Fields {
 public:
  std::size_t size() const { return ends_.size(); }
  std::string_view operator[](std::size_t index) const {
    const std::size_t begin = index == 0 ? 0 : ends_[index - 1] + 1;
    return {text_.data() + begin, ends_[index] - begin};
  }

  void append(std::string_view part) { text_ += part; }  // To the field that is not yet ended.
  void end_field() { ends_.push_back(text_.size()), text_ += '\0'; }
  void add(std::string_view field) { append(field), end_field(); }
  void add(const Fields& others);
  void clear() { text_.clear(), ends_.clear(); }

 private:
  friend class RowSplitter;

  std::string text_;
  std::vector<std::size_t> ends_;
};

class RowSplitter {
 public:
  enum class Outcome { Whole, Continues, StrayLineBreak, TextAfterQuote };

  explicit RowSplitter(RowFormat format);

  // Takes a line, with its line break if it has one. A row `Continues` into the next line inside quotes, or after an
  // escaped break. A line that is empty, but for a comment, is a row of no fields.
  Outcome feed(std::string_view line);
  // Ends a row that continues, when there are no more lines.
  void finish();

  const Fields& fields() const { return fields_; }
  bool is_quoted(std::size_t field) const { return field < quoted_.size() && quoted_[field] != 0; }

 private:
  enum class State { NewRow, NewField, Plain, Quoted, AfterQuote };

  bool split_plain(std::string_view line);
  bool start_field(std::string_view& rest);
  void read_quoted(std::string_view& rest);
  void take_ordinary(std::string_view& rest);
  void take_byte(std::string_view& rest);
  bool take_delimiter(std::string_view& rest) const;
  bool ends_row(std::string_view rest) const;
  Outcome end_row(std::string_view rest);

  RowFormat format_;
  std::array<bool, 256> starts_mark_{};  // Of each byte.
  bool has_plain_lines_ = false;
  State state_ = State::NewRow;
  Fields fields_;
  std::vector<char> quoted_;
};

}  // namespace msc::text
