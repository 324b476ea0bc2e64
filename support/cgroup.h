// The control groups that limit this process, as a container, a Slurm job or a systemd unit does.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace msc {

// The folders that may hold a limit for `controller`, such as "memory": those of the process's own group and of each
// group above it, in both versions of the hierarchy. Some do not exist, since a container sees only part of it.
std::vector<std::string> cgroup_folders(std::string_view controller, const char* membership = "/proc/self/cgroup");

}  // namespace msc
