// Build tool: `embed_python ARCHIVE FILE...` parses Python files and writes their trees as one archive.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iterator>
#include <map>

#include "frontend/embed/archive.h"
#include "frontend/syntax/diagnostic.h"

namespace msc::embed {
namespace {

// "a/b.py" and "a/b/__init__.py" are both "a.b".
std::string module_name(std::string path) {
  path.resize(path.size() - std::strlen(path.ends_with("/__init__.py") ? "/__init__.py" : ".py"));
  for (char& c : path) c = c == '/' ? '.' : c;
  return path;
}

std::string build_archive(const std::map<std::string, const syntax::Tree*>& modules) {
  const auto count = static_cast<std::uint32_t>(modules.size());
  std::string archive(sizeof count + count * sizeof(Record), '\0');
  const auto append = [&](std::string_view data) {
    archive.append(-archive.size() % alignof(syntax::Node), '\0');
    const Extent extent{static_cast<std::uint32_t>(archive.size()), static_cast<std::uint32_t>(data.size())};
    archive += data;
    return extent;
  };

  // The names come first and together, so that a search touches few pages.
  std::vector<Record> records;
  records.reserve(count);
  for (const auto& [name, tree] : modules) records.push_back({append(name), append(tree->source.path)});
  auto record = records.begin();
  for (const auto& [name, tree] : modules) {
    record->image = append(tree->image);
    record++->source_size = static_cast<std::uint32_t>(tree->source.text.size());
  }
  std::memcpy(archive.data(), &count, sizeof count);
  std::copy_n(reinterpret_cast<const char*>(records.data()), count * sizeof(Record), archive.data() + sizeof count);
  return archive;
}

}  // namespace
}  // namespace msc::embed

int main(int argc, char** argv) {
  using namespace msc;
  std::map<std::string, const syntax::Tree*> modules;
  for (int k = 2; k < argc; ++k) {
    std::ifstream file(argv[k], std::ios::binary);
    if (!file) {
      std::perror(argv[k]);
      return 1;
    }
    try {
      modules[embed::module_name(argv[k])] = &syntax::parse(argv[k], {std::istreambuf_iterator(file), {}});
    } catch (const syntax::SyntaxError& error) {
      std::fputs(render(diagnose(error)).c_str(), stderr);
      return 1;
    }
  }
  std::ofstream archive(argv[1], std::ios::binary);
  return archive << embed::build_archive(modules) << std::flush ? 0 : 1;
}
