#include "frontend/syntax/source.h"

#include <algorithm>

#include "frontend/text/utf8.h"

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

Position Source::position(std::uint32_t offset) const {
  const auto& starts = line_starts_of(*this);
  const auto after = std::upper_bound(starts.begin(), starts.end(), offset);
  const std::uint32_t start = after[-1];
  const std::size_t before = msc::text::count_code_points(text.substr(start, offset - start));
  return {static_cast<int>(after - starts.begin()), static_cast<int>(before) + 1};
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
