// The command line, once it has been read.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "driver/session/options.h"

namespace msc::driver {

inline constexpr int kMaxGradOrder = 64;

// The flags of the commands that run a program.
struct SessionFlags : SessionOptions {
  bool time = false;
  bool profile = false;
};

// A file, and the call to make once it has run.
struct ProgramOptions {
  std::string file;
  std::vector<std::string> script_arguments;
  std::optional<std::string> entry;
  std::vector<std::string> arguments;
  std::optional<int> grad;
  bool jacobian = false;
  bool hessian = false;
  std::vector<std::string> wrt;

  bool wants_matrix() const { return jacobian || hessian; }
};

struct RunCommand {
  ProgramOptions program;
  SessionFlags flags;
  bool json = false;
  std::string out;
};

struct DumpIrCommand {
  ProgramOptions program;
  SessionFlags flags;
  std::string stage;
  std::vector<std::string> passes;  // To run alone, after the stage.
  std::string format;               // Empty leaves it to the other options.
  std::string out;
};

struct BuildCommand {
  ProgramOptions program;
  SessionFlags flags;
  std::string out;
  std::string target_cpu = "native";
};

struct CheckGradCommand {
  ProgramOptions program;
  SessionFlags flags;
};

struct CheckCommand {
  std::string file;
};

struct TestCommand {
  std::vector<std::string> paths;
  SessionFlags flags;
  std::optional<std::string> keyword;
  bool verbose = false;
  bool exit_first = false;
  std::optional<std::string> junit_xml;
};

struct GoldenCommand {
  std::vector<std::string> paths;
  bool update = false;
};

struct DevicesCommand {};

// --help or --version.
struct ShowCommand {
  std::string text;
};

using Command = std::variant<RunCommand, DumpIrCommand, BuildCommand, CheckGradCommand, CheckCommand, TestCommand,
                             GoldenCommand, DevicesCommand, ShowCommand>;

// Throws Failure.
Command read_command_line(std::vector<std::string> words);

// Each command has a file of its own, and returns the exit status.
int execute(const RunCommand& command);
int execute(DumpIrCommand command);
int execute(const BuildCommand& command);
int execute(const CheckGradCommand& command);
int execute(const CheckCommand& command);
int execute(const TestCommand& command);
int execute(const GoldenCommand& command);
int execute(const DevicesCommand& command);
int execute(const ShowCommand& command);

}  // namespace msc::driver
