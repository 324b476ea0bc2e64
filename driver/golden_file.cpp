#include "driver/golden_file.h"

#include <fmt/core.h>

#include <algorithm>

namespace msc::driver {
namespace {

constexpr std::string_view kArgs = "# ARGS:";
constexpr std::string_view kStdout = "# STDOUT:";
constexpr std::string_view kStderr = "# STDERR:";
constexpr std::string_view kExit = "# EXIT:";

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string_view trimmed(std::string_view line) { return line.substr(0, line.find_last_not_of(" \r") + 1); }

// Editors strip trailing spaces from comments, so none are compared.
std::string comment_lines(std::string_view prefix, std::string_view text) {
  std::string lines;
  while (!text.empty()) lines.append(trimmed(fmt::format("{} {}", prefix, take_line(text)))) += '\n';
  return lines;
}

}  // namespace

std::vector<GoldenCase> read_golden(std::string_view file) {
  std::vector<GoldenCase> cases(1);
  bool has_command = false;
  while (!file.empty()) {
    const std::string_view line = take_line(file);
    if (line.starts_with(kArgs)) {
      if (has_command) cases.emplace_back();
      has_command = true;
      const std::string_view arguments = trimmed(line.substr(kArgs.size()));
      cases.back().arguments = arguments.substr(std::min(arguments.find_first_not_of(' '), arguments.size()));
    }
    if (line.starts_with(kStdout) || line.starts_with(kStderr) || line.starts_with(kExit))
      cases.back().expected.append(trimmed(line)) += '\n';
    else
      cases.back().text.append(line) += '\n';
  }
  if (!has_command) cases.clear();
  return cases;
}

std::string describe(const Outcome& outcome) {
  return comment_lines(kStdout, outcome.out) + comment_lines(kStderr, outcome.err) +
         (outcome.status == 0 ? "" : fmt::format("{} {}\n", kExit, outcome.status));
}

std::vector<std::string> command_words(std::string_view arguments, const std::string& file) {
  std::vector<std::string> words;
  char quote = 0;
  bool in_word = false;
  for (const char c : arguments) {
    if (c == ' ' && !quote) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (quote ? c == quote : c == '"' || c == '\'')
      quote = quote ? '\0' : c;
    else
      words.back() += c;
  }
  const bool has_command = !words.empty() && !words[0].starts_with('-');
  if (has_command && (words.size() == 1 || words[1].starts_with('-'))) words.insert(words.begin() + 1, file);
  return words;
}

}  // namespace msc::driver
