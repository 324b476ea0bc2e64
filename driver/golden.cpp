// `msc golden`: runs each program's commands in a new msc, and compares or rewrites what its comments expect.
#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "driver/failure.h"
#include "driver/files.h"
#include "driver/golden_file.h"
#include "driver/options.h"
#include "support/interrupt.h"

namespace msc::driver {
namespace {

namespace fs = std::filesystem;

// A file in memory, for a child to write to.
class Capture {
 public:
  Capture() = default;
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;
  ~Capture() { close(descriptor_); }

  int descriptor() const { return descriptor_; }
  std::string text() const { return read_file(fmt::format("/proc/self/fd/{}", descriptor_)); }

 private:
  int descriptor_ = memfd_create("msc-golden", MFD_CLOEXEC);
};

// Imported modules have absolute paths, as in Python.
std::string without_folder(std::string text, const fs::path& program) {
  const std::string folder = fs::canonical(fs::absolute(program).parent_path()).string() + '/';
  for (std::size_t at = 0; folder != "//" && (at = text.find(folder, at)) != std::string::npos;)
    text.erase(at, folder.size());
  return text;
}

// In the program's own folder, so that messages name it the same way from anywhere.
Outcome run_beside(const fs::path& program, std::string_view arguments) {
  std::vector<std::string> words = command_words(arguments, program.filename());
  words.insert(words.begin(), "msc");
  std::vector<char*> argv(words.size() + 1);
  std::transform(words.begin(), words.end(), argv.begin(), [](std::string& word) { return word.data(); });

  const Capture out;
  const Capture err;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, out.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err.descriptor(), STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, fs::absolute(program).parent_path().c_str());
  pid_t child = 0;
  const int error = posix_spawn(&child, "/proc/self/exe", &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw Failure{kFailed, {{program}, fmt::format("cannot start msc: {}", std::strerror(error))}};

  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) kill(child, SIGINT);
  if (take_interrupt()) throw Failure{kInterrupted, {}};
  return {without_folder(out.text(), program), without_folder(err.text(), program),
          WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status)};
}

// From the first line that differs.
std::string difference(std::string_view expected, std::string_view actual) {
  const std::size_t same =
      std::mismatch(expected.begin(), expected.end(), actual.begin(), actual.end()).first - expected.begin();
  const std::size_t start = expected.substr(0, same).rfind('\n') + 1;
  return fmt::format("--- expected\n{}--- actual\n{}", expected.substr(start), actual.substr(start));
}

// Gives the complaints, if any. No expectation can excuse a crash, and only a file named fail_* may expect an error.
std::string check(const fs::path& program, const std::vector<GoldenCase>& cases, bool update) {
  std::string complaints;
  std::string updated;
  bool has_changed = false;
  bool has_failed = false;
  for (const GoldenCase& golden : cases) {
    const Outcome outcome = run_beside(program, golden.arguments);
    const std::string actual = describe(outcome);
    updated += golden.text + actual;
    has_changed |= actual != golden.expected;
    has_failed |= outcome.status != kSuccess;
    if (outcome.status == kInternalError || outcome.status < 0)
      complaints += fmt::format("msc {} crashed\n{}", golden.arguments, actual);
    else if (actual != golden.expected && !update)
      complaints += fmt::format("msc {}\n{}", golden.arguments, difference(golden.expected, actual));
    else if (outcome.status != kSuccess && !program.filename().string().starts_with("fail_"))
      complaints += fmt::format("msc {} failed, and the file is not named fail_*\n{}", golden.arguments, actual);
  }
  if (!has_failed && program.filename().string().starts_with("fail_"))
    complaints += "the file is named fail_*, and no command failed\n";
  if (update && has_changed && complaints.empty()) {
    replace_file(program, updated);
    write_stdout(fmt::format("updated {}\n", program.string()));
  }
  return complaints;
}

std::vector<fs::path> programs_under(const std::string& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
    if (entry->path().extension() == ".py" || entry->path().extension() == ".ir") files.push_back(entry->path());
  if (error) throw usage_error("cannot read: " + error.message(), folder);
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace

int execute(const GoldenCommand& command) {
  int passed = 0;
  int failed = 0;
  for (const std::string& path : command.paths) {
    const int before = passed + failed;
    std::error_code ignored;
    for (const fs::path& program :
         fs::is_directory(path, ignored) ? programs_under(path) : std::vector{fs::path(path)}) {
      const std::vector<GoldenCase> cases = read_golden(read_file(program));
      if (cases.empty()) continue;  // A module for the others to import.
      const std::string complaints = check(program, cases, command.update);
      ++(complaints.empty() ? passed : failed);
      if (!complaints.empty()) write_stdout(fmt::format("FAILED {}: {}\n", program.string(), complaints));
    }
    if (passed + failed == before) throw usage_error("found no program with an '# ARGS:' line", path);
  }
  write_stdout(fmt::format("{} passed, {} failed\n", passed, failed));
  return failed == 0 ? kSuccess : kFailed;
}

}  // namespace msc::driver
