// `_posix`: the system calls under the library's `os` and `io`.
#include <dirent.h>
#include <fcntl.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "frontend/builtins/builtins.h"
#include "frontend/builtins/strings.h"

namespace msc::builtins {
namespace {

constexpr mode_t kPermissions = 0777;

Value succeed(int status, const Value& path) {
  const int code = errno;
  if (status != 0) raise_os_error(code, make_system_text(path_of(path)));
  return Value::none();
}

template <int (*kCall)(const char*)>
Value on_path(const Args& args) {
  return succeed(kCall(path_of(args[0]).c_str()), args[0]);
}

template <int (*kCall)(const char*, const char*)>
Value on_two_paths(const Args& args) {
  return succeed(kCall(path_of(args[0]).c_str(), path_of(args[1]).c_str()), args[0]);
}

template <int (*kCall)(const char*, mode_t)>
Value with_mode(const Args& args) {
  return succeed(kCall(path_of(args[0]).c_str(), args.size() > 1 ? static_cast<mode_t>(to_int(args[1])) : kPermissions),
                 args[0]);
}

double seconds(const timespec& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

// (path) or (path, accessed, modified)
Value set_times(const Args& args) {
  timespec times[] = {{0, UTIME_NOW}, {0, UTIME_NOW}};
  for (std::size_t i = 1; i < args.size(); ++i) {
    const double time = to_float(args[i]);
    if (!(std::abs(time) < 1e18)) raise("OverflowError", "timestamp out of range");
    times[i - 1] = {static_cast<time_t>(std::floor(time)), static_cast<long>((time - std::floor(time)) * 1e9)};
  }
  return succeed(utimensat(AT_FDCWD, path_of(args[0]).c_str(), times, 0), args[0]);
}

Value status(const Args& args) {
  struct stat info{};
  succeed(fstatat(AT_FDCWD, path_of(args[0]).c_str(), &info, is_true(args[1]) ? 0 : AT_SYMLINK_NOFOLLOW), args[0]);
  return make_tuple({count_value(info.st_mode), make_unsigned(info.st_ino), make_unsigned(info.st_dev),
                     count_value(info.st_nlink), count_value(info.st_uid), count_value(info.st_gid),
                     Value::integer(info.st_size), Value::real(seconds(info.st_atim)),
                     Value::real(seconds(info.st_mtim)), Value::real(seconds(info.st_ctim))});
}

Value list_folder(const Args& args) {
  const Value path = args.size() > 0 ? args[0] : "."_name;
  DIR* folder = opendir(path_of(path).c_str());
  if (!folder) return succeed(-1, path);
  std::vector<Value> names;
  while (const dirent* entry = readdir(folder)) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") names.push_back(make_system_text(name));
  }
  closedir(folder);
  return make_list(std::move(names));
}

Value working_folder(const Args& /*args*/) {
  char path[PATH_MAX];
  if (!getcwd(path, sizeof path)) raise_os_error(errno);
  return make_system_text(path);
}

Value read_link(const Args& args) {
  char target[PATH_MAX];
  const ssize_t size = readlink(path_of(args[0]).c_str(), target, sizeof target);
  return size < 0 ? succeed(-1, args[0]) : make_system_text({target, static_cast<std::size_t>(size)});
}

Value environment(const Args& /*args*/) {
  const auto variables = make<Dict>();
  for (char** entry = environ; *entry; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    if (equals != std::string_view::npos)
      variables->set(make_system_text(text.substr(0, equals)), make_system_text(text.substr(equals + 1)));
  }
  return variables;
}

Value random_bytes(const Args& args) {
  if (to_int(args[0]) < 0) raise("ValueError", "negative argument not allowed");
  std::string bytes(static_cast<std::size_t>(to_int(args[0])), '\0');
  for (std::size_t filled = 0; filled < bytes.size();) {
    const ssize_t count = getrandom(&bytes[filled], bytes.size() - filled, 0);
    if (count < 0) raise_os_error(errno);
    filled += static_cast<std::size_t>(count);
  }
  return make_bytes(std::move(bytes));
}

Value system_names(const Args& /*args*/) {
  utsname names{};
  uname(&names);
  return make_tuple({make_system_text(names.sysname), make_system_text(names.nodename), make_system_text(names.release),
                     make_system_text(names.version), make_system_text(names.machine)});
}

// Gives 0 or an errno.
int write_and_close(int descriptor, std::span<const std::string_view> pieces) {
  if (descriptor < 0) return errno;
  int error = 0;
  for (std::string_view data : pieces) {
    while (!data.empty() && error == 0) {
      const ssize_t written = write(descriptor, data.data(), data.size());
      if (written < 0 && errno != EINTR) error = errno;
      if (written > 0) data.remove_prefix(static_cast<std::size_t>(written));
    }
  }
  return close(descriptor) != 0 && error == 0 ? errno : error;
}

}  // namespace

void define_call(Module& module, std::string_view name, std::size_t least, std::size_t most,
                 Value (*body)(const Args&)) {
  module.function(name, [=](const Args& args) {
    args.expect(name, least, most);
    require_host("the operating system is called");
    return body(args);
  });
}

int replace_file(const std::string& path, std::span<const std::string_view> data) {
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) return write_and_close(open(path.c_str(), O_WRONLY | O_CLOEXEC), data);

  char resolved[PATH_MAX];
  const std::string target = realpath(path.c_str(), resolved) ? resolved : path;  // A link stays a link.
  const std::string temporary = fmt::format("{}.{}.tmp", target, getpid());
  int error = write_and_close(open(temporary.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), data);
  if (error == 0 && exists) chmod(temporary.c_str(), old.st_mode & kPermissions);
  if (error == 0 && rename(temporary.c_str(), target.c_str()) != 0) error = errno;
  if (error != 0) unlink(temporary.c_str());
  return error;
}

void fill_posix(Module& module) {
  define_call(module, "open_stream", 2, 2, open_stream);
  define_call(module, "status", 2, 2, status);
  define_call(module, "listdir", 0, 1, list_folder);
  define_call(module, "getcwd", 0, 0, working_folder);
  define_call(module, "readlink", 1, 1, read_link);
  define_call(module, "chdir", 1, 1, on_path<chdir>);
  define_call(module, "rmdir", 1, 1, on_path<rmdir>);
  define_call(module, "unlink", 1, 1, on_path<unlink>);
  define_call(module, "rename", 2, 2, on_two_paths<rename>);
  define_call(module, "symlink", 2, 2, on_two_paths<symlink>);
  define_call(module, "mkdir", 1, 2, with_mode<mkdir>);
  define_call(module, "chmod", 2, 2, with_mode<chmod>);
  define_call(module, "access", 2, 2, [](const Args& args) {
    return Value::boolean(access(path_of(args[0]).c_str(), static_cast<int>(to_int(args[1]))) == 0);
  });
  define_call(module, "utime", 1, 3, set_times);
  define_call(module, "urandom", 1, 1, random_bytes);
  define_call(module, "putenv", 2, 2, [](const Args& args) {
    return succeed(setenv(path_of(args[0]).c_str(), path_of(args[1]).c_str(), 1), args[0]);
  });
  define_call(module, "unsetenv", 1, 1, on_path<unsetenv>);
  define(module, "environment", 0, 0, environment);
  define(module, "getenv", 1, 1, [](const Args& args) {
    const char* value = std::getenv(text_of(args[0]).c_str());
    return value ? make_str(value) : Value::none();
  });
  define(module, "uname", 0, 0, system_names);
  define(module, "getpid", 0, 0, [](const Args&) { return Value::integer(getpid()); });
  define(module, "cpu_count", 0, 0, [](const Args&) { return Value::integer(sysconf(_SC_NPROCESSORS_ONLN)); });
  define(module, "strerror", 1, 1,
         [](const Args& args) { return make_str(std::strerror(static_cast<int>(to_int(args[0])))); });
}

}  // namespace msc::builtins
