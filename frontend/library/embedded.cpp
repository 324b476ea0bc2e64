#include "frontend/library/embedded.h"

#include <algorithm>

#include "frontend/library/archive.h"

extern "C" const char msc_library_archive[];

namespace msc::library {
namespace {

std::span<const Record> records() {
  const auto* count = reinterpret_cast<const std::uint32_t*>(msc_library_archive);
  return {reinterpret_cast<const Record*>(count + 1), *count};
}

std::string_view bytes(Extent extent) { return {msc_library_archive + extent.offset, extent.size}; }

const syntax::Tree* open_tree(const Record& record) {
  const std::string_view image = bytes(record.image);
  syntax::Source source{std::string("<msc>/").append(bytes(record.path)),
                        image.substr(image.size() - record.source_size), true};
  const auto* tree = new syntax::Tree{std::move(source), reinterpret_cast<const syntax::Node*>(image.data()), image};
  syntax::remember_source(tree->source);
  return tree;
}

}  // namespace

std::optional<Entry> find(std::string_view dotted_name) {
  const auto all = records();
  const auto record = std::partition_point(all.begin(), all.end(),
                                           [&](const Record& other) { return bytes(other.name) < dotted_name; });
  if (record == all.end() || bytes(record->name) != dotted_name) return std::nullopt;

  static auto& trees = *new std::vector<const syntax::Tree*>(all.size());
  const syntax::Tree*& tree = trees[record - all.begin()];
  if (!tree) tree = open_tree(*record);
  return Entry{tree, bytes(record->path).ends_with("/__init__.py")};
}

std::vector<std::string_view> module_names() {
  std::vector<std::string_view> names;
  for (const Record& record : records()) names.push_back(bytes(record.name));
  return names;
}

}  // namespace msc::library
