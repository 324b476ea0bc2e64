#include "backend/export/linker.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "middle/ir/location.h"
#include "support/shared_library.h"

namespace msc::exported {
namespace {

[[noreturn]] void fail(std::string message) { throw ir::OpError{"OSError", std::move(message)}; }

class TemporaryFolder {
 public:
  TemporaryFolder() : path_(fmt::format("{}/msc-XXXXXX", std::getenv("TMPDIR") ? std::getenv("TMPDIR") : "/tmp")) {
    if (!mkdtemp(path_.data())) fail(fmt::format("cannot make {}: {}", path_, std::strerror(errno)));
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string path(std::string_view name) const { return fmt::format("{}/{}", path_, name); }

  std::string write(std::string_view name, const std::string& contents) const {
    if (!(std::ofstream(path(name)) << contents << std::flush))
      fail(fmt::format("cannot write {}: {}", path(name), std::strerror(errno)));
    return path(name);
  }

 private:
  std::string path_;
};

// Asks the dynamic loader for the path of a system library. The linker finds one only through a development package.
std::string system_library(const char* name) {
  const SharedLibrary library({name});
  if (!library) fail(fmt::format("building a library needs {}, which was not found", name));
  return library.path();
}

void run_linker(const std::vector<std::string>& arguments) {
  for (const char* linker : {"ld.lld", "ld.lld-19", "ld"}) {
    std::vector<const char*> argv{linker};
    for (const std::string& argument : arguments) argv.push_back(argument.c_str());
    argv.push_back(nullptr);
    pid_t child = 0;
    if (posix_spawnp(&child, linker, nullptr, nullptr, const_cast<char**>(argv.data()), environ) != 0) continue;
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    if (status != 0) fail(fmt::format("the linker {} failed", linker));
    return;
  }
  fail("building a shared library needs the linker ld.lld or ld; install lld or binutils");
}

}  // namespace

std::string link_shared(const std::vector<std::string>& objects, const std::vector<std::string>& symbols,
                        const std::string& soname) {
  const TemporaryFolder folder;
  std::string script = "{ global: ";
  for (const std::string& symbol : symbols) script += symbol + "; ";
  script += "local: *; };";

  // It is never unloaded, because its worker threads outlive a call.
  std::vector<std::string> arguments = {"-shared", "--gc-sections", "--strip-all", "--eh-frame-hdr", "-z", "defs",
                                        "-z",      "nodelete",      "-z",          "noexecstack"};
  arguments.insert(arguments.end(),
                   {"-soname", soname, "--version-script", folder.write("exports", script), "-o", folder.path("out")});
  for (std::size_t i = 0; i < objects.size(); ++i)
    arguments.push_back(folder.write(fmt::format("{}.o", i), objects[i]));
  arguments.emplace_back("--as-needed");
  for (const char* name :
       {"libstdc++.so.6", "libmvec.so.1", "libm.so.6", "libgcc_s.so.1", "libc.so.6", "ld-linux-x86-64.so.2"})
    arguments.push_back(system_library(name));
  run_linker(arguments);

  std::ostringstream library;
  library << std::ifstream(folder.path("out")).rdbuf();
  return std::move(library).str();
}

}  // namespace msc::exported
