#include "middle/sparsity/index_sets.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "middle/tensor/error.h"

namespace msc::sparsity {
namespace {

constexpr std::uint32_t kFewRuns = 32;

void coalesce(std::vector<Run>& runs) {
  if (runs.empty()) return;
  if (!std::ranges::is_sorted(runs)) std::ranges::sort(runs);
  auto last = runs.begin();
  for (const Run& run : runs) {
    if (run.begin > last->end) *++last = run;
    last->end = std::max(last->end, run.end);
  }
  runs.erase(last + 1, runs.end());
}

bool covers(std::span<const Run> runs, Run part) {
  const auto found = std::ranges::lower_bound(runs, part.end, {}, &Run::end);
  return found != runs.end() && found->begin <= part.begin;
}

std::uint32_t checked_name(std::size_t name) {
  if (name >= UINT32_MAX) throw ir::OpError{"MemoryError", "finding this sparsity pattern takes too many sets"};
  return static_cast<std::uint32_t>(name);
}

}  // namespace

void IndexSets::append_runs(SetId set, std::vector<Run>& runs) const {
  for (const Stored* link = stored(set); link; link = stored(set = link->rest))
    runs.insert(runs.end(), own_runs(*link).begin(), own_runs(*link).end());
  if (set > kEmpty) runs.push_back({set - kFirstInput, set - kFirstInput + 1});
}

SetId IndexSets::store(std::span<const Run> runs) {
  sets_.push_back({runs_.size(), static_cast<std::uint32_t>(runs.size())});
  runs_.insert(runs_.end(), runs.begin(), runs.end());
  return checked_name(sets_.size() - 1 + kFirstInput + inputs_);
}

SetId& IndexSets::find(std::span<const Run> runs) {
  constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  std::uint64_t hash = 0;
  for (const Run& run : runs) hash = (std::rotl(hash, 23) ^ std::bit_cast<std::uint64_t>(run)) * kGoldenRatio;
  for (std::size_t slot = hash >> (64 - std::countr_zero(table_.size()));; slot = (slot + 1) & (table_.size() - 1))
    if (table_[slot] == kZero || std::ranges::equal(own_runs(*stored(table_[slot])), runs)) return table_[slot];
}

SetId IndexSets::intern_scratch() {
  coalesce(scratch_);
  if (scratch_.empty()) return kEmpty;
  if (const Run run = scratch_[0]; scratch_.size() == 1 && run.end == run.begin + 1 && run.begin < inputs_)
    return of_input(run.begin);
  if (2 * sets_.size() >= table_.size()) {
    for (const SetId set : std::exchange(table_, std::vector<SetId>(std::bit_ceil(4 * sets_.size()))))
      if (set != kZero) find(own_runs(*stored(set))) = set;
  }
  SetId& found = find(scratch_);
  if (found == kZero) found = store(scratch_);
  return found;
}

SetId IndexSets::canonical(SetId set) {
  if (!stored(set) || stored(set)->unmerged == 0) return set;
  if (stored(set)->count == 0) return stored(set)->rest;
  scratch_.clear();
  append_runs(set, scratch_);
  const SetId merged = intern_scratch();
  sets_[slot_of(set)] = {0, 0, merged, static_cast<std::uint32_t>(scratch_.size()), 1};
  return merged;
}

SetId IndexSets::unite(SetId a, SetId b) {
  if (a == b || std::min(a, b) <= kEmpty) return std::max(a, b);
  const auto size_of = [&](SetId set) { return stored(set) ? stored(set)->merged : 1; };
  if (size_of(a) < size_of(b)) std::swap(a, b);
  scratch_.clear();
  append_runs(b, scratch_);
  if (size_of(a) > kFewRuns) {
    const Stored large = *stored(a);
    if (std::ranges::all_of(scratch_, [&](Run run) { return large.unmerged == 0 && covers(own_runs(large), run); }))
      return a;
    if (const std::size_t unmerged = large.unmerged + scratch_.size(); 2 * unmerged < large.merged) {
      const SetId both = store(scratch_);
      Stored& link = sets_.back();
      link = {link.first, link.count, a, large.merged, static_cast<std::uint32_t>(unmerged)};
      return both;
    }
  }
  append_runs(a, scratch_);
  return intern_scratch();
}

SetId IndexSets::unite(std::span<const SetId> sets) {
  if (sets.size() <= 2) return sets.empty() ? kZero : unite(sets.front(), sets.back());
  scratch_.clear();
  SetId previous = kZero;
  for (const SetId set : sets)
    if (set != kZero && set != previous) append_runs(previous = set, scratch_);
  return previous == kZero ? kZero : intern_scratch();
}

std::vector<PlacedSet> IndexSets::unite_by_place(std::vector<PlacedSet> terms) {
  if (!std::ranges::is_sorted(terms, {}, &PlacedSet::place)) std::ranges::stable_sort(terms, {}, &PlacedSet::place);
  std::vector<SetId> group;
  std::size_t count = 0;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    group.push_back(terms[i].set);
    if (i + 1 < terms.size() && terms[i + 1].place == terms[i].place) continue;
    terms[count++] = {terms[i].place, unite(group)};
    group.clear();
  }
  terms.resize(count);
  return terms;
}

SetId IndexSets::inputs_in(SetId set) {
  if (!stored(set)) return set;
  scratch_.clear();
  append_runs(set, scratch_);
  std::erase_if(scratch_, [&](Run run) { return run.begin >= inputs_; });
  for (Run& run : scratch_) run.end = std::min(run.end, inputs_);
  return intern_scratch();
}

// A product of a product is of order 3, which a Hessian does not see.
SetId IndexSets::product(SetId a, SetId b) {
  a = inputs_in(a);
  b = inputs_in(b);
  if (a > b) std::swap(a, b);
  if (a <= kEmpty) return a;
  const auto [found, is_new] = products_.try_emplace(std::uint64_t{a} << 32 | b);
  if (is_new) {
    const std::uint32_t member = checked_name(inputs_ + factors_.size());
    factors_.emplace_back(a, b);
    scratch_.assign(1, {member, member + 1});
    found->second = intern_scratch();
  }
  return found->second;
}

std::vector<SetId> IndexSets::partners(SetId set) {
  std::vector<Run> members;
  append_runs(canonical(set), members);
  std::vector<PlacedSet> terms;
  const auto pair_each_of = [&](SetId inputs, SetId with) {
    scratch_.clear();
    append_runs(inputs, scratch_);
    for (const Run run : scratch_)
      for (std::uint32_t input = run.begin; input < run.end; ++input) terms.push_back({input, with});
  };
  for (const Run run : members) {
    for (std::uint32_t member = std::max(run.begin, inputs_); member < run.end; ++member) {
      const auto [a, b] = factors_[member - inputs_];
      pair_each_of(a, b);
      if (a != b) pair_each_of(b, a);
      // Many products may give the same pairs, so memory is kept in proportion to the inputs.
      constexpr std::size_t kTermsForAnInput = 16;
      if (terms.size() > kTermsForAnInput * inputs_) terms = unite_by_place(std::move(terms));
    }
  }
  std::vector<SetId> rows(inputs_, kZero);
  for (const PlacedSet& term : unite_by_place(std::move(terms))) rows[term.place] = term.set;
  return rows;
}

}  // namespace msc::sparsity
