#include "driver/profile.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>

#include "backend/runtime/profile.h"
#include "middle/grad/provenance.h"

namespace msc::driver {
namespace {

constexpr std::size_t kMostLines = 30;
constexpr std::size_t kLongestExcerpt = 80;

struct Line {
  std::string file;
  int number = 0;
  double forward = 0;
  double backward = 0;

  double total() const { return forward + backward; }
};

std::string excerpt(const Line& line) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(line.file, ignored)) return "";
  std::ifstream file(line.file);
  std::string text;
  for (int i = 0; i < line.number; ++i)
    if (!std::getline(file, text)) return "";
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  text.erase(0, text.find_first_not_of(' '));
  text.erase(text.find_last_not_of(' ') + 1);
  if (text.size() <= kLongestExcerpt) return text;
  std::size_t end = kLongestExcerpt;
  while (end > 0 && (text[end] & 0xc0) == 0x80) --end;  // Not within a character.
  return text.substr(0, end) + "...";
}

std::vector<Line> lines_by_time() {
  std::map<std::pair<std::string, int>, Line> lines;
  for (const auto& [location, seconds] : runtime::stop_profiler()) {
    const Line place = location ? Line{location->file, location->line} : Line{};
    Line& line = lines.try_emplace({place.file, place.number}, place).first->second;
    (grad::provenance_of(location).order > 0 ? line.backward : line.forward) += seconds;
  }
  std::vector<Line> sorted;
  for (auto& [key, line] : lines) sorted.push_back(std::move(line));
  std::ranges::stable_sort(sorted, std::greater(), &Line::total);
  return sorted;
}

}  // namespace

void report_profile() {
  const std::vector<Line> lines = lines_by_time();
  Line all, others;
  for (const Line& line : lines) {
    all.forward += line.forward;
    all.backward += line.backward;
  }
  const auto row = [&](const Line& line, const std::string& label) {
    fmt::print(stderr, "{:10.1f}  {:11.1f}  {:4.0f}%  {}\n", line.forward * 1e3, line.backward * 1e3,
               all.total() > 0 ? 100 * line.total() / all.total() : 0, label);
  };
  fmt::print(stderr, "\nforward ms  backward ms  share  line\n");
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Line& line = lines[i];
    if (i < kMostLines && line.number > 0) {
      const std::string name = std::filesystem::path(line.file).filename();
      row(line, fmt::format("{}:{}  {}", name, line.number, excerpt(line)));
    } else {
      others.forward += line.forward;
      others.backward += line.backward;
    }
  }
  if (others.total() > 0) row(others, "other lines");
  row(all, "all native CPU code");
}

}  // namespace msc::driver
