#include "driver/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>

#include "driver/failure.h"
#include "frontend/builtins/builtins.h"

namespace msc::driver {
namespace {

int stdout_descriptor = STDOUT_FILENO;

[[noreturn]] void fail_to_write(const std::string& path, int error) {
  if (error == EPIPE) throw Failure{kPipeClosed, {}};
  throw Failure{kFailed,
                {{path}, fmt::format("cannot write{}: {}", path.empty() ? " to stdout" : "", std::strerror(error))}};
}

// Gives 0 or an errno.
int write_all(int descriptor, std::string_view data) {
  while (!data.empty()) {
    const ssize_t written = write(descriptor, data.data(), data.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) data.remove_prefix(written);
  }
  return 0;
}

}  // namespace

std::string read_file(const std::string& path, std::size_t limit) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  int error = descriptor < 0 ? errno : 0;
  std::string data;
  char block[1 << 16];
  while (error == 0 && data.size() <= limit) {
    const ssize_t size = read(descriptor, block, sizeof block);
    if (size == 0) break;
    if (size < 0)
      error = errno;
    else
      data.append(block, size);
  }
  if (descriptor >= 0) close(descriptor);
  if (error == EINTR) throw Failure{kInterrupted, {}};
  if (error != 0) throw usage_error(fmt::format("cannot read: {}", std::strerror(error)), path);
  return data;
}

std::string absolute_path(const std::string& path) {
  char resolved[PATH_MAX];
  return realpath(path.c_str(), resolved) ? resolved : path;
}

void replace_file(const std::string& path, std::string_view data) {
  if (const int error = builtins::replace_file(path, data)) fail_to_write(path, error);
}

void reserve_stdout() {
  stdout_descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

void write_stdout(std::string_view data) {
  if (const int error = write_all(stdout_descriptor, data)) fail_to_write({}, error);
}

void write_output(const std::string& path, std::string_view data) {
  if (path.empty() || path == "/dev/stdout")
    write_stdout(data);
  else
    replace_file(path, data);
}

}  // namespace msc::driver
