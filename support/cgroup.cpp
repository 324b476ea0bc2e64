#include "support/cgroup.h"

#include <fstream>

namespace msc {

std::vector<std::string> cgroup_folders(std::string_view controller, const char* membership) {
  const std::string unified = "/sys/fs/cgroup";
  const std::string separate = unified + '/' + std::string(controller);
  std::vector<std::string> folders = {unified, separate};
  std::ifstream lines(membership);
  // A line is "id:controllers:path". The unified hierarchy names no controllers.
  for (std::string id, names, path; getline(lines, id, ':') && getline(lines, names, ':') && getline(lines, path);) {
    if (!names.empty() && (',' + names + ',').find(',' + std::string(controller) + ',') == std::string::npos) continue;
    for (; path.size() > 1 && path.starts_with('/'); path.erase(path.rfind('/')))
      folders.push_back((names.empty() ? unified : separate) + path);
  }
  return folders;
}

}  // namespace msc
