// Reads the command line. It is the only file that includes CLI11, which is slow to compile.
#include "driver/options.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "driver/failure.h"
#include "driver/files.h"
#include "middle/pipeline/pipeline.h"

namespace msc::driver {
namespace {

// One value each time that it is given, taken whole: CLI11 would otherwise split `[1,2]` in two.
CLI::Option* add_repeated(CLI::App& app, const char* name, std::vector<std::string>& values, const char* type,
                          const char* help) {
  return app.add_option(name, values, help)->type_name(type)->expected(1)->allow_extra_args(false)->take_all();
}

void add_choice(CLI::App& app, const char* name, std::string& value, const std::vector<std::string>& choices,
                const char* help) {
  app.add_option(name, value, help)->type_name("")->check(CLI::IsMember(choices));
}

CLI::Validator whole_number(int least, int most) {
  const auto check = [=](const std::string& word) {
    int number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    const bool fits = error == std::errc() && end == word.data() + word.size() && least <= number && number <= most;
    const bool reads_as_octal = word.size() > 1 && word[0] == '0';
    return fits && !reads_as_octal ? ""
                                   : fmt::format("expected a whole number from {} to {}, not '{}'", least, most, word);
  };
  return {check, ""};
}

void add_program_options(CLI::App& app, ProgramOptions& program) {
  app.add_option("FILE", program.file, "A Python script, or IR as .json or .ir")->required()->type_name("");
  app.add_option("--entry", program.entry, "The function, Cell or Cell class to call")->type_name("NAME");
  add_repeated(app, "--arg", program.arguments, "VALUE",
               "The entry's next argument: 1.5, [1,2], float32:1.5, x.npy or NAME=VALUE");
  app.add_option("--grad", program.grad, "The order of derivative")
      ->type_name("N")
      ->check(whole_number(0, kMaxGradOrder));
  add_repeated(app, "--wrt", program.wrt, "POSITION|NAME", "An argument or Parameter to differentiate by; default 0");
  app.footer("Words after -- go to the script, as sys.argv[1:].");
}

void add_matrix_flags(CLI::App& app, ProgramOptions& program) {
  app.add_flag("--jacobian", program.jacobian, "The matrix of first derivatives");
  app.add_flag("--hessian", program.hessian, "The matrix of second derivatives");
}

void add_session_flags(CLI::App& app, SessionFlags& flags) {
  constexpr int kMaxThreads = 1024;
  add_choice(app, "--device", flags.device, {"cpu", "cuda"}, "Overrides the program's device_target");
  app.add_flag("--tf32", flags.tf32, "On a GPU, let large float32 products round their factors to TF32");
  app.add_flag("--host-driven", flags.host_driven, "On a GPU, launch each step from the host: slow, and a reference");
  app.add_flag("--interpret", flags.interpret, "Use the reference executor instead of native code");
  app.add_flag("--strict", flags.strict, "Fail if a function cannot be compiled whole");
  app.add_flag("--time", flags.time, "Report the number of compilations and the time of each pass");
  app.add_option("--threads", flags.threads, "Threads for large kernels; default: the available cores")
      ->type_name("N")
      ->check(whole_number(1, kMaxThreads));
  app.add_flag("--check-nan", flags.check_nan, "Stop at the first compiled operation that makes a NaN");
  add_choice(app, "--grad-mode", flags.grad_mode, {"auto", "reverse"},
             "With reverse, no gradient is taken in forward mode");
  app.add_option("--tape-budget", flags.tape_budget, "Memory that one loop may save for its gradient, as in 64MB")
      ->type_name("SIZE")
      ->transform(CLI::AsSizeValue(false).description(""))
      ->check(CLI::Validator(CLI::PositiveNumber).description(""));
}

void add_options(CLI::App& app, RunCommand& run) {
  add_program_options(app, run.program);
  add_matrix_flags(app, run.program);
  app.add_flag("--json", run.json, "Print the result as one JSON object");
  app.add_option("--out", run.out, "Save the result as .json, .csv or .npz instead")->type_name("FILE");
  app.add_flag("--profile", run.flags.profile, "Report the time of each source line, forward and backward");
  add_session_flags(app, run.flags);
}

void add_options(CLI::App& app, DumpIrCommand& dump) {
  std::vector<std::string> stages{"parse"}, passes;
  stages.insert(stages.end(), pipeline::kStageNames.begin(), pipeline::kStageNames.end());
  stages.emplace_back("emit");
  for (const std::string_view pass : pipeline::pass_names())
    if (std::ranges::count(stages, passes.emplace_back(pass)) == 0) stages.emplace_back(pass);
  add_choice(app, "--stage", dump.stage, stages, "The last stage or pass to run");
  add_repeated(app, "--pass", dump.passes, "", "Then run this pass alone")->check(CLI::IsMember(passes));
  add_choice(app, "--format", dump.format, {"json", "text", "dot", "html"},
             "Default: json, but text for emit, --pass and -o NAME.ir");
  app.add_option("-o,--out", dump.out, "Write to a file instead of stdout")->type_name("FILE");
  add_program_options(app, dump.program);
  add_matrix_flags(app, dump.program);
  add_session_flags(app, dump.flags);
}

void add_options(CLI::App& app, BuildCommand& build) {
  app.add_option("-o,--out", build.out, "libNAME.so or NAME.a; NAME.h is written beside it")
      ->type_name("FILE")
      ->required();
  add_choice(app, "--target-cpu", build.target_cpu, {"native", "x86-64", "x86-64-v3", "x86-64-v4"},
             "The instructions to use; default: native");
  add_program_options(app, build.program);
  add_matrix_flags(app, build.program);
  add_session_flags(app, build.flags);
}

void add_options(CLI::App& app, CheckGradCommand& check) {
  add_program_options(app, check.program);
  add_session_flags(app, check.flags);
}

void add_options(CLI::App& app, CheckCommand& check) {
  app.add_option("FILE", check.file, "A Python script")->required()->type_name("");
}

void add_options(CLI::App& app, TestCommand& test) {
  app.add_option("PATH", test.paths, "Files, folders or FILE::TEST; default: this folder")->type_name("");
  app.add_option("-k", test.keyword, "Run only the tests whose names match")->type_name("EXPR");
  app.add_flag("-v,--verbose", test.verbose, "Print a line for each test");
  app.add_flag("-x,--exitfirst", test.exit_first, "Stop at the first failure");
  app.add_option("--junit-xml", test.junit_xml, "Also write a JUnit report")->type_name("FILE");
  add_session_flags(app, test.flags);
}

void add_options(CLI::App& app, GoldenCommand& golden) {
  app.add_option("PATH", golden.paths, "Files or folders")->required()->type_name("");
  app.add_flag("--update", golden.update, "Rewrite the expectations");
}

void add_options(CLI::App& /*app*/, DevicesCommand& /*devices*/) {}

// Removes `--` and what follows it.
std::vector<std::string> take_script_arguments(std::vector<std::string>& words) {
  const auto dashes = std::find(words.begin(), words.end(), "--");
  if (dashes == words.end() || words[0] == "test" || words[0] == "golden") return {};
  std::vector<std::string> rest(dashes + 1, words.end());
  words.erase(dashes, words.end());
  return rest;
}

void require_command(const CLI::App& app, const std::vector<std::string>& words) {
  std::string names;
  for (const CLI::App* command : app.get_subcommands({})) {
    if (!words.empty() && (words[0] == command->get_name() || words[0].starts_with('-'))) return;
    names += (names.empty() ? "" : ", ") + command->get_name();
  }
  if (!words.empty() && words[0].ends_with(".py"))
    throw usage_error(fmt::format("'{0}' is not a command; did you mean 'msc run {0}'?", words[0]));
  const std::string problem = words.empty() ? "no command was given" : fmt::format("'{}' is not a command", words[0]);
  throw usage_error(fmt::format("{}; choose from {}, or see 'msc --help'", problem, names));
}

}  // namespace

Command read_command_line(std::vector<std::string> words) {
  CLI::App app("msc compiles and differentiates NumPy and MindSpore programs.", "msc");
  app.set_version_flag("--version", "msc " MSC_VERSION);
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(34);

  std::optional<Command> chosen;
  const std::vector<std::string> script_arguments = take_script_arguments(words);
  const auto add = [&]<class Kind>(Kind empty, const char* name, const char* help) {
    const auto command = std::make_shared<Kind>(std::move(empty));
    if constexpr (requires { command->program; }) command->program.script_arguments = script_arguments;
    CLI::App& subcommand = *app.add_subcommand(name, help)->callback([&chosen, command] { chosen = *command; });
    // Declaring the options of every command would take a sixth of the time to start.
    if (std::ranges::count(words, name) > 0) add_options(subcommand, *command);
  };
  add(RunCommand(), "run", "Run a script, and print the value and derivatives of its entry");
  add(DumpIrCommand(), "dump-ir", "Show the entry at one stage of compilation");
  add(BuildCommand(), "build", "Export the entry and its derivatives as a C library");
  add(CheckGradCommand(), "check-grad", "Compare the entry's derivatives with finite differences");
  add(CheckCommand(), "check", "List what a script needs and msc lacks, without running it");
  add(TestCommand(), "test", "Collect and run tests, as pytest does");
  add(GoldenCommand(), "golden", "Check programs against the output that their comments expect");
  add(DevicesCommand(), "devices", "Show what programs can run on");
  app.footer(R"(Examples:
    msc run sim.py --arg 1.5 --grad 2    A plain NumPy function: its value and two derivatives
    msc run model.py --grad 1            The MindSpore Cell or @jit function that the script calls

'msc COMMAND --help' lists the options of a command.)");

  require_command(app, words);
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    return ShowCommand{app.help()};
  } catch (const CLI::CallForVersion&) {
    return ShowCommand{app.version() + '\n'};
  } catch (const CLI::ExtrasError&) {
    const std::string word = app.remaining(true).front();
    throw usage_error(
        fmt::format("unknown {} '{}'; {}", word.starts_with('-') ? "option" : "argument", word,
                    words[0] == "run" ? "see 'msc run --help', and put the script's own after '--'" : "see --help"));
  } catch (const CLI::ParseError& error) {
    throw usage_error(error.what());
  }
  if (chosen) return *chosen;
  throw usage_error("no command was given; see 'msc --help'");
}

int execute(const ShowCommand& command) {
  write_stdout(command.text);
  return kSuccess;
}

}  // namespace msc::driver
