#include "frontend/syntax/diagnostic.h"

#include <fmt/core.h>

#include <algorithm>

#include "frontend/text/unicode.h"
#include "frontend/text/utf8.h"

namespace msc::syntax {
namespace {

constexpr int kExcerptWidth = 160;             // In characters.
constexpr int kContextBefore = 60;             // Kept ahead of the caret when a line is cut.
constexpr std::size_t kLongestMessage = 3000;  // In characters.
constexpr std::size_t kInnerNotes = 12;
constexpr std::size_t kOuterNotes = 6;

// The line, and under it a caret line that copies its tabs so that the two stay aligned.
std::string excerpt(std::string_view line, int column, int length) {
  const int first = column + std::min(length, kContextBefore) > kExcerptWidth ? column - kContextBefore : 1;
  std::string quoted = first > 1 ? "..." : "";
  std::string marks(quoted.size(), ' ');
  int at = 1;
  for (; !line.empty() && at < first + kExcerptWidth; ++at) {
    const auto [code, size] = text::first_character(line);
    if (at >= first) {
      const bool printable = size > 0 && (code >= ' ' || code == '\t');
      quoted += printable ? line.substr(0, size) : "?";
      const int width = printable ? text::display_width(code) : 1;
      if (at < column) marks.append(width, code == '\t' ? '\t' : ' ');
      if (at == column) marks += '^' + std::string(std::max(width - 1, 0), '~');
      if (at > column && at < column + length) marks.append(width, '~');
    }
    line.remove_prefix(std::max(size, 1U));
  }
  if (at <= column) marks += '^';
  return quoted + (line.empty() ? "\n" : "...\n") + marks + '\n';
}

std::string shortened(std::string_view message) {
  const std::size_t length = text::count_code_points(message);
  if (length <= kLongestMessage) return std::string(message);
  return fmt::format("{}... ({} more characters)", message.substr(0, text::byte_offset(message, kLongestMessage)),
                     length - kLongestMessage);
}

std::string heading(const Place& place, std::string_view severity, std::string_view whole) {
  const std::string message = shortened(whole);
  if (place.line > 0) return fmt::format("{}:{}:{}: {}: {}\n", place.file, place.line, place.column, severity, message);
  return fmt::format("{}: {}: {}\n", place.file.empty() ? "msc" : place.file, severity, message);
}

// One line for each run of equal notes, which is what a recursion leaves.
std::vector<std::string> note_lines(const std::vector<Note>& notes) {
  std::vector<std::string> lines;
  for (auto note = notes.begin(); note != notes.end();) {
    const auto next = std::find_if(note, notes.end(), [&](const Note& other) { return other != *note; });
    const std::string times = next - note > 1 ? fmt::format(" ({} times)", next - note) : "";
    lines.push_back(heading(note->place, "note", note->message + times));
    note = next;
  }
  return lines;
}

}  // namespace

Place place_of(const Source& source, Span span) {
  const Position position = source.position(span.begin);
  const std::string_view text = source.text.substr(span.begin, std::max(span.end, span.begin) - span.begin);
  const std::size_t length = msc::text::count_code_points(text.substr(0, text.find('\n')));
  return {source.path, position.line, position.column, static_cast<int>(length)};
}

Note called_from(Place call, std::string_view function) {
  return {std::move(call), fmt::format("in '{}', called from here", function)};
}

Diagnostic diagnose(const SyntaxError& error) {
  const Place place = error.source->text.empty() ? Place{error.source->path} : place_of(*error.source, error.span);
  return {place, (error.is_indentation ? "IndentationError: " : "SyntaxError: ") + error.message};
}

std::string render(const Diagnostic& diagnostic) {
  const Place& place = diagnostic.place;
  std::string text = heading(place, diagnostic.severity, diagnostic.message);
  if (const Source* source = find_source(place.file); source && !source->line(place.line).empty())
    text += excerpt(source->line(place.line), place.column, place.length);

  std::vector<std::string> lines = note_lines(diagnostic.notes);
  if (lines.size() > kInnerNotes + kOuterNotes + 1) {
    lines[kInnerNotes] = fmt::format("... {} more calls\n", lines.size() - kInnerNotes - kOuterNotes);
    lines.erase(lines.begin() + kInnerNotes + 1, lines.end() - kOuterNotes);
  }
  for (const std::string& line : lines) text += line;
  return text;
}

}  // namespace msc::syntax
