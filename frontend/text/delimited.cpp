#include "frontend/text/delimited.h"

#include <algorithm>
#include <utility>

#include "frontend/text/unicode.h"

namespace msc::text {
namespace {

bool starts_with(std::string_view text, const std::string& mark) {
  return !mark.empty() && !text.empty() && text[0] == mark[0] && (mark.size() == 1 || text.starts_with(mark));
}

bool take(std::string_view& text, const std::string& mark) {
  if (!starts_with(text, mark)) return false;
  text.remove_prefix(mark.size());
  return true;
}

bool is_break(char byte) { return byte == '\n' || byte == '\r'; }

// The bytes of the whitespace that the text starts with, short of a line break.
std::size_t leading_space(std::string_view text) {
  std::size_t count = 0;
  while (count < text.size() && !is_break(text[count])) {
    if (text[count] > ' ' && text[count] <= '~') break;
    const Character next = text[count] == ' ' ? Character{' ', 1} : first_character(text.substr(count));
    if (next.size == 0 || (next.code != ' ' && !is_space(next.code))) break;
    count += next.size;
  }
  return count;
}

}  // namespace

void Fields::add(const Fields& others) {
  for (const std::size_t end : others.ends_) ends_.push_back(text_.size() + end);
  text_ += others.text_;
}

RowSplitter::RowSplitter(RowFormat format) : format_(std::move(format)) {
  std::vector<std::string> marks = format_.comments;
  marks.insert(marks.end(), {format_.quote, format_.escape, "\n", "\r"});
  for (const std::string& mark : marks)
    if (!mark.empty()) starts_mark_[static_cast<unsigned char>(mark[0])] = true;
  bool& starts_delimiter =
      starts_mark_[static_cast<unsigned char>(format_.delimiter.empty() ? ' ' : format_.delimiter[0])];
  has_plain_lines_ = !starts_delimiter && format_.delimiter.size() <= 1 && !format_.skips_initial_space;
  starts_delimiter = true;
  if (!format_.delimiter.empty()) return;
  for (std::size_t byte = 0; byte < starts_mark_.size(); ++byte) starts_mark_[byte] |= byte <= ' ' || byte >= 0xC0;
}

RowSplitter::Outcome RowSplitter::feed(std::string_view rest) {
  if (state_ == State::NewRow) {
    fields_.clear();
    quoted_.clear();
    if (ends_row(rest)) return end_row(rest);
    if (has_plain_lines_ && split_plain(rest)) return Outcome::Whole;
    fields_.clear();
    state_ = State::NewField;
  }
  while (true) {
    if (state_ == State::NewField && !start_field(rest)) return end_row(rest);
    if (state_ == State::Quoted) read_quoted(rest);
    if (state_ == State::Quoted) return Outcome::Continues;
    if (state_ == State::Plain) take_ordinary(rest);
    if (ends_row(rest)) {
      fields_.end_field();
      return end_row(rest);
    }
    if (take_delimiter(rest)) {
      fields_.end_field();
      state_ = State::NewField;
      continue;
    }
    if (state_ == State::AfterQuote && format_.is_strict) {
      state_ = State::NewRow;
      return Outcome::TextAfterQuote;
    }
    const bool is_escaped = std::exchange(state_, State::Plain) == State::Plain && take(rest, format_.escape);
    const bool escapes_break = is_escaped && rest.size() == 1 && is_break(rest[0]);
    take_byte(rest);
    if (escapes_break) return Outcome::Continues;
  }
}

void RowSplitter::finish() {
  fields_.end_field();
  state_ = State::NewRow;
}

// The usual line, whose only marks are single bytes between its fields. False for any other.
bool RowSplitter::split_plain(std::string_view line) {
  while (is_break(line.back())) line.remove_suffix(1);
  const bool is_spaced = format_.delimiter.empty();
  const char delimiter = is_spaced ? ' ' : format_.delimiter[0];
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (!starts_mark_[static_cast<unsigned char>(line[at])]) continue;
    const bool is_beside_nothing = at == 0 || at + 1 == line.size() || line[at + 1] == delimiter;
    if (line[at] != delimiter || (is_spaced && is_beside_nothing)) return false;
    fields_.ends_.push_back(at);
  }
  fields_.add(line);
  return true;
}

// False if there is no field, as after the whitespace that ends a line.
bool RowSplitter::start_field(std::string_view& rest) {
  if (format_.delimiter.empty()) {
    rest.remove_prefix(leading_space(rest));
    if (ends_row(rest)) return false;
  } else if (format_.skips_initial_space) {
    rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
  }
  state_ = take(rest, format_.quote) ? State::Quoted : State::Plain;
  quoted_.push_back(state_ == State::Quoted ? 1 : 0);
  return true;
}

void RowSplitter::read_quoted(std::string_view& rest) {
  for (take_ordinary(rest); !rest.empty(); take_ordinary(rest)) {
    if (take(rest, format_.escape) || !take(rest, format_.quote)) {
      take_byte(rest);
    } else if (format_.doubles_quotes && take(rest, format_.quote)) {
      fields_.append(format_.quote);
    } else {
      state_ = State::AfterQuote;
      return;
    }
  }
}

void RowSplitter::take_ordinary(std::string_view& rest) {
  std::size_t count = 0;
  while (count < rest.size() && !starts_mark_[static_cast<unsigned char>(rest[count])]) ++count;
  fields_.append(rest.substr(0, count));
  rest.remove_prefix(count);
}

void RowSplitter::take_byte(std::string_view& rest) {
  if (rest.empty()) return;
  fields_.append(rest.substr(0, 1));
  rest.remove_prefix(1);
}

bool RowSplitter::take_delimiter(std::string_view& rest) const {
  return format_.delimiter.empty() ? leading_space(rest) > 0 : take(rest, format_.delimiter);
}

bool RowSplitter::ends_row(std::string_view rest) const {
  if (rest.empty() || is_break(rest[0])) return true;
  return std::ranges::any_of(format_.comments, [&](const std::string& mark) { return starts_with(rest, mark); });
}

RowSplitter::Outcome RowSplitter::end_row(std::string_view rest) {
  state_ = State::NewRow;
  const bool has_more = !rest.empty() && is_break(rest[0]) && !std::ranges::all_of(rest, is_break);
  return has_more ? Outcome::StrayLineBreak : Outcome::Whole;
}

}  // namespace msc::text
