// The part of `_posix` that handles file descriptors and runs other programs.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <memory>

#include "frontend/builtins/strings.h"

namespace msc::builtins {
namespace {

int small(const Value& number) { return static_cast<int>(to_int(number)); }

Value checked(ssize_t result) {
  if (result < 0) raise_os_error(errno);
  return Value::integer(result);
}

Value open_descriptor(const Args& args) {
  const std::string path = path_of(args[0]);
  const int descriptor = open(path.c_str(), small(args[1]) | O_CLOEXEC, args.size() > 2 ? small(args[2]) : 0777);
  const int code = errno;
  if (descriptor < 0) raise_os_error(code, make_system_text(path));
  return Value::integer(descriptor);
}

Value read_descriptor(const Args& args) {
  if (to_int(args[1]) < 0) raise_os_error(EINVAL);
  poll_interrupt();
  std::string data(static_cast<std::size_t>(to_int(args[1])), '\0');
  data.resize(static_cast<std::size_t>(checked(read(small(args[0]), data.data(), data.size())).as_int()));
  return make_bytes(std::move(data));
}

// Strings in the form that exec takes.
class Words {
 public:
  explicit Words(const Value& items) {
    for (const Value& item : collect(items)) texts_.push_back(path_of(item));
    for (std::string& text : texts_) pointers_.push_back(text.data());
    pointers_.push_back(nullptr);
  }

  char* const* get() const { return pointers_.data(); }

 private:
  std::vector<std::string> texts_;
  std::vector<char*> pointers_;
};

// (words, three descriptors, folder or None, environment or None). Gives the exit status, or minus a signal.
Value run_program(const Args& args) {
  const Words words(args[0]);
  if (!words.get()[0]) raise("ValueError", "the command is empty");
  const Words environment(is_given(args[3]) ? args[3] : make_list({}));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const std::unique_ptr<posix_spawn_file_actions_t, int (*)(posix_spawn_file_actions_t*)> owner(
      &actions, posix_spawn_file_actions_destroy);
  int standard = 0;
  for (const Value& descriptor : collect(args[1]))
    posix_spawn_file_actions_adddup2(&actions, small(descriptor), standard++);
  if (is_given(args[2])) posix_spawn_file_actions_addchdir_np(&actions, path_of(args[2]).c_str());

  posix_spawnattr_t attributes;  // The signals that msc ignores keep their meaning for other programs.
  posix_spawnattr_init(&attributes);
  sigset_t ignored;
  sigemptyset(&ignored);
  for (const int signal : {SIGPIPE, SIGXFSZ}) sigaddset(&ignored, signal);
  posix_spawnattr_setsigdefault(&attributes, &ignored);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

  poll_interrupt();
  flush_streams();
  pid_t child = 0;
  if (const int code = posix_spawnp(&child, words.get()[0], &actions, &attributes, words.get(),
                                    is_given(args[3]) ? environment.get() : environ)) {
    raise_os_error(code, make_system_text(words.get()[0]));
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) raise_os_error(errno);
    poll_interrupt();
  }
  return Value::integer(WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status));
}

}  // namespace

void fill_processes(Module& module) {
  define_call(module, "open", 2, 3, open_descriptor);
  define_call(module, "read", 2, 2, read_descriptor);
  define_call(module, "write", 2, 2, [](const Args& args) {
    return checked(write(small(args[0]), data_of(args[1]).data(), data_of(args[1]).size()));
  });
  define_call(module, "close", 1, 1, [](const Args& args) {
    checked(close(small(args[0])));
    return Value::none();
  });
  define_call(module, "dup", 1, 1, [](const Args& args) { return checked(fcntl(small(args[0]), F_DUPFD_CLOEXEC, 0)); });
  define_call(module, "dup2", 2, 2, [](const Args& args) {
    flush_streams();  // What was printed belongs where the descriptor led at the time.
    return checked(dup2(small(args[0]), small(args[1])));
  });
  define_call(module, "run_program", 4, 4, run_program);
}

}  // namespace msc::builtins
