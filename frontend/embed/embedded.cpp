#include "frontend/embed/embedded.h"

#include <algorithm>

#include "frontend/embed/archive.h"

namespace msc::embed {
namespace {

struct Archive {
  std::string_view bytes(Extent extent) const { return {start + extent.offset, extent.size}; }

  const syntax::Tree* open_tree(const Record& record) const {
    const std::string_view image = bytes(record.image);
    syntax::Source source{std::string("<msc>/").append(bytes(record.path)),
                          image.substr(image.size() - record.source_size), true};
    const auto* tree = new syntax::Tree{std::move(source), reinterpret_cast<const syntax::Node*>(image.data()), image};
    syntax::remember_source(tree->source);
    return tree;
  }

  const char* start;
  std::span<const Record> records;
  std::vector<const syntax::Tree*> trees;  // By record; null until the module is first found.
};

std::vector<Archive>& archives() {
  static auto& mounted = *new std::vector<Archive>;
  return mounted;
}

}  // namespace

void mount(const char* archive) {
  const auto* count = reinterpret_cast<const std::uint32_t*>(archive);
  archives().push_back(
      {archive, {reinterpret_cast<const Record*>(count + 1), *count}, std::vector<const syntax::Tree*>(*count)});
}

std::optional<Entry> find(std::string_view dotted_name) {
  for (Archive& archive : archives()) {
    const auto record = std::ranges::lower_bound(archive.records, dotted_name, {},
                                                 [&](const Record& other) { return archive.bytes(other.name); });
    if (record == archive.records.end() || archive.bytes(record->name) != dotted_name) continue;
    const syntax::Tree*& tree = archive.trees[record - archive.records.begin()];
    if (!tree) tree = archive.open_tree(*record);
    return Entry{tree, archive.bytes(record->path).ends_with("/__init__.py")};
  }
  return std::nullopt;
}

std::vector<std::string_view> module_names() {
  std::vector<std::string_view> names;
  for (const Archive& archive : archives())
    for (const Record& record : archive.records) names.push_back(archive.bytes(record.name));
  return names;
}

}  // namespace msc::embed
