// A golden program holds its commands, and what each should print, in comments:
//
//   # ARGS: run --grad 1
//   # STDOUT: one line of the output
//   # STDERR: likewise
//   # EXIT: 1
//
// A command's expectations are the last lines before the next command, or before the end of the file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace msc::driver {

struct Outcome {
  std::string out;
  std::string err;
  int status = 0;
};

struct GoldenCase {
  std::string arguments;  // As written.
  std::string text;       // This part of the file, without its expectations.
  std::string expected;   // The expectation lines.
};

// Empty if the file has no command.
std::vector<GoldenCase> read_golden(std::string_view file);

// The expectation lines that describe an outcome.
std::string describe(const Outcome& outcome);

// Splits at spaces outside quotes. `file` follows the command's name, unless another file does.
std::vector<std::string> command_words(std::string_view arguments, const std::string& file);

}  // namespace msc::driver
