#include "frontend/text/suggest.h"

#include <algorithm>
#include <cctype>
#include <vector>

namespace msc::text {
namespace {

constexpr std::size_t kEditCost = 2;
constexpr std::size_t kCaseCost = 1;
constexpr std::size_t kLongestName = 64;

std::size_t substitution_cost(unsigned char a, unsigned char b) {
  if (a == b) return 0;
  return std::tolower(a) == std::tolower(b) ? kCaseCost : kEditCost;
}

// Edit distance in which swapping two neighbours is one edit.
std::size_t distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> table((a.size() + 1) * (b.size() + 1));
  auto cost = [&](std::size_t i, std::size_t j) -> std::size_t& { return table[i * (b.size() + 1) + j]; };
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost(i, j) = (i + j) * kEditCost;
        continue;
      }
      cost(i, j) = std::min({cost(i - 1, j) + kEditCost, cost(i, j - 1) + kEditCost,
                             cost(i - 1, j - 1) + substitution_cost(a[i - 1], b[j - 1])});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) cost(i, j) = std::min(cost(i, j), cost(i - 2, j - 2) + kEditCost);
    }
  }
  return table.back();
}

}  // namespace

std::optional<std::string> closest(std::string_view name, std::span<const std::string> candidates) {
  if (name.size() > kLongestName) return std::nullopt;
  std::optional<std::string> best;
  std::size_t best_cost = 0;
  for (const std::string& candidate : candidates) {
    if (candidate == name || candidate.size() > kLongestName) continue;
    if (candidate.starts_with('_') && !name.starts_with('_')) continue;
    const std::size_t cost = distance(name, candidate);
    const std::size_t allowed = (name.size() + candidate.size() + 3) * kEditCost / 6;  // About a third of the letters.
    if (cost > allowed) continue;
    if (!best || cost < best_cost || (cost == best_cost && candidate < *best)) {
      best = candidate;
      best_cost = cost;
    }
  }
  return best;
}

}  // namespace msc::text
