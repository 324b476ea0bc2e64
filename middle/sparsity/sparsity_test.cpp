#include <doctest/doctest.h>

#include <random>
#include <set>

#include "middle/sparsity/colouring.h"

namespace msc::sparsity {
namespace {

std::set<std::uint32_t> members_of(IndexSets& sets, SetId set) {
  std::vector<Run> runs;
  sets.append_runs(set, runs);
  std::set<std::uint32_t> members;
  for (const Run run : runs)
    for (std::uint32_t member = run.begin; member < run.end; ++member) members.insert(member);
  return members;
}

template <class HasEntry>
Pattern square(std::int32_t order, HasEntry has_entry) {
  Pattern pattern{order};
  for (std::int32_t row = 0; row < order; ++row) {
    for (std::int32_t column = 0; column < order; ++column)
      if (has_entry(row, column)) pattern.indices.push_back(column);
    pattern.starts.push_back(std::ssize(pattern.indices));
  }
  return pattern;
}

// Gives the numbers of forward and reverse passes, once it has checked that each entry is alone in its place.
std::pair<std::int64_t, std::int64_t> passes_of(const Pattern& pattern, Passes allowed) {
  const Plan plan = plan_passes(pattern, allowed);
  const std::int64_t order = pattern.columns, forward = plan[kForwardPasses].count();
  std::vector<int> terms((forward + plan[kReversePasses].count()) * order);
  for (std::int64_t row = 0; row < order; ++row) {
    for (const std::int32_t column : pattern.row(row)) {
      if (const std::int64_t colour = plan[kColumnColours].int_at(column); colour >= 0) ++terms[colour * order + row];
      if (const std::int64_t colour = plan[kRowColours].int_at(row); colour >= 0)
        ++terms[(forward + colour) * order + column];
    }
  }
  for (std::int64_t entry = 0; entry < plan[kPlaces].count(); ++entry) REQUIRE(terms[plan[kPlaces].int_at(entry)] == 1);
  return {forward, plan[kReversePasses].count()};
}

TEST_CASE("unions have the members of both, and equal sets have one canonical name") {
  constexpr std::uint32_t kInputs = 2000;
  std::mt19937 bits(1);
  IndexSets sets(kInputs);
  std::vector<std::pair<SetId, std::set<std::uint32_t>>> made{{kEmpty, {}}};
  for (int step = 0; step < 600; ++step) {
    const std::uint32_t input = bits() % kInputs;
    auto [set, members] = made.back();
    const auto& [other, others] = made[bits() % made.size()];
    if (step % 50 == 49) {
      set = sets.unite(other, sets.canonical(set));
      members.insert(others.begin(), others.end());
    }
    set = sets.unite(set, IndexSets::of_input(input));
    members.insert(input);
    made.emplace_back(set, std::move(members));
  }
  for (const auto& [set, members] : made) {
    REQUIRE(members_of(sets, set) == members);
    std::vector<SetId> singles{kEmpty};
    for (const std::uint32_t member : members) singles.push_back(IndexSets::of_input(member));
    const SetId at_once = sets.canonical(sets.unite(singles));
    REQUIRE(sets.canonical(set) == at_once);
  }
}

TEST_CASE("a band takes a pass for each diagonal, and an arrow passes of both kinds") {
  using Counts = std::pair<std::int64_t, std::int64_t>;
  const Pattern band = square(200, [](int row, int column) { return std::abs(row - column) <= 1; });
  CHECK(passes_of(band, Passes::Any) == Counts{3, 0});
  CHECK(passes_of(band, Passes::Reverse) == Counts{0, 3});
  const Pattern arrow = square(200, [](int row, int column) { return row == column || row * column == 0; });
  CHECK(passes_of(arrow, Passes::Any) == Counts{2, 1});
  CHECK(passes_of(arrow, Passes::Forward) == Counts{200, 0});
}

TEST_CASE("every entry of a random pattern can be read back") {
  std::mt19937 bits(2);
  for (const unsigned rarity : {2, 10, 100})
    for (const Passes allowed : {Passes::Any, Passes::Forward, Passes::Reverse})
      passes_of(square(150, [&](int row, int) { return row % 70 == 0 || bits() % rarity == 0; }), allowed);
}

}  // namespace
}  // namespace msc::sparsity
