#include "support/cgroup.h"

#include <doctest/doctest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

TEST_CASE("a nested group's limits come from each group above it") {
  const auto file = std::filesystem::temp_directory_path() / ("cgroup." + std::to_string(getpid()));
  std::ofstream(file) << "5:cpuset:/other\n4:cpu,cpuacct:/slurm/job_7\n3:memory:/\n0::/user.slice/a:b.scope\n";
  const std::vector<std::string> expected = {"/sys/fs/cgroup",
                                             "/sys/fs/cgroup/cpu",
                                             "/sys/fs/cgroup/cpu/slurm/job_7",
                                             "/sys/fs/cgroup/cpu/slurm",
                                             "/sys/fs/cgroup/user.slice/a:b.scope",
                                             "/sys/fs/cgroup/user.slice"};
  CHECK(msc::cgroup_folders("cpu", file.c_str()) == expected);
  std::filesystem::remove(file);
  CHECK(msc::cgroup_folders("cpu", file.c_str()).size() == 2);
}
