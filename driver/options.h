// The command line, once it has been read.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace msc::driver {

inline constexpr int kMaxGradOrder = 64;

// How compiled functions are run.
struct EngineOptions {
  std::string device;  // "cpu" or "cuda"; empty leaves it to the program.
  bool host_driven = false;
  bool tf32 = false;
  bool interpret = false;
  bool strict = false;
  bool time = false;
  bool profile = false;
  bool check_nan = false;
  std::string grad_mode;  // "auto" or "reverse"; empty is "auto".
  int threads = 0;        // 0 leaves it to the machine.
  std::optional<std::int64_t> tape_budget;
};

// A file, and the call to make once it has run.
struct ProgramOptions {
  std::string file;
  std::vector<std::string> script_arguments;
  std::optional<std::string> entry;
  std::vector<std::string> arguments;
  std::optional<int> grad;
  std::vector<std::string> wrt;
};

struct RunCommand {
  ProgramOptions program;
  EngineOptions engine;
  bool json = false;
  bool jacobian = false;
  bool hessian = false;
  std::string out;
};

struct DumpIrCommand {
  ProgramOptions program;
  EngineOptions engine;
  std::string stage;
  std::vector<std::string> passes;  // To run alone, after the stage.
  std::string format;               // Empty leaves it to the other options.
  std::string out;
};

struct BuildCommand {
  ProgramOptions program;
  EngineOptions engine;
  std::string out;
  std::string target_cpu = "native";
};

struct CheckGradCommand {
  ProgramOptions program;
  EngineOptions engine;
};

struct CheckCommand {
  std::string file;
};

struct TestCommand {
  std::vector<std::string> paths;
  EngineOptions engine;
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
