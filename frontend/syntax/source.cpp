#include "frontend/syntax/source.h"

#include <algorithm>

namespace msc::syntax {
namespace {

std::vector<const Source*>& remembered() {
  static auto& sources = *new std::vector<const Source*>;
  return sources;
}

const std::vector<std::uint32_t>& line_starts_of(const Source& source) {
  std::vector<std::uint32_t>& starts = source.line_starts;
  if (starts.empty()) {
    starts.push_back(0);
    for (auto end = source.text.find('\n'); end != std::string_view::npos; end = source.text.find('\n', end + 1))
      starts.push_back(static_cast<std::uint32_t>(end + 1));
  }
  return starts;
}

}  // namespace

int count_characters(std::string_view text) {
  return static_cast<int>(std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; }));
}

Position Source::position(std::uint32_t offset) const {
  const auto& starts = line_starts_of(*this);
  const auto after = std::upper_bound(starts.begin(), starts.end(), offset);
  const std::uint32_t start = after[-1];
  return {static_cast<int>(after - starts.begin()), 1 + count_characters(text.substr(start, offset - start))};
}

std::string_view Source::line(int number) const {
  const auto& starts = line_starts_of(*this);
  if (number < 1 || static_cast<std::size_t>(number) > starts.size()) return {};
  const std::string_view rest = text.substr(starts[number - 1]);
  return rest.substr(0, rest.find('\n'));
}

void remember_source(const Source& source) { remembered().push_back(&source); }

const Source* find_source(std::string_view path) {
  const auto& sources = remembered();
  const auto found = std::find_if(sources.rbegin(), sources.rend(), [&](auto* source) { return source->path == path; });
  return found == sources.rend() ? nullptr : *found;
}

}  // namespace msc::syntax
