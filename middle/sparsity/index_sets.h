// The sets of inputs that elements depend on. A set is immutable and has a 32-bit name, so a tensor of sets is an
// ordinary tensor, which the primitives can move.
//
// For a Hessian a member may also be a *product*, which stands for every pair from two sets of inputs.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace msc::sparsity {

using SetId = std::uint32_t;

// Two names of the empty set. The first says more: the element is 0, so a product with it depends on nothing.
inline constexpr SetId kZero = 0;
inline constexpr SetId kEmpty = 1;

// Consecutive members, so that a band of any width is one of these.
struct Run {
  std::uint32_t begin;
  std::uint32_t end;

  auto operator<=>(const Run&) const = default;
};

struct PlacedSet {
  std::int64_t place;
  SetId set;
};

class IndexSets {
 public:
  explicit IndexSets(std::uint32_t inputs) : inputs_(inputs), table_(kFirstTableSize) {}

  static SetId of_input(std::uint32_t input) { return kFirstInput + input; }
  SetId unite(SetId a, SetId b);
  SetId unite(std::span<const SetId> sets);
  std::vector<PlacedSet> unite_by_place(std::vector<PlacedSet> terms);  // Each place once, in order.
  SetId product(SetId a, SetId b);

  SetId canonical(SetId set);                                 // The same for equal sets.
  void append_runs(SetId set, std::vector<Run>& runs) const;  // In order, if it is canonical.
  // For each input, those that it is paired with in the set's products.
  std::vector<SetId> partners(SetId set);

 private:
  static constexpr SetId kFirstInput = 2;
  static constexpr std::size_t kFirstTableSize = 64;

  // A set of its own runs and those of `rest`. Leaving a few runs beside a large set makes `total += x[i]` take
  // constant time; they are merged once there are half as many as it has.
  struct Stored {
    std::size_t first;
    std::uint32_t count;
    SetId rest = kEmpty;
    std::uint32_t merged = count;  // The runs at the end of the chain.
    std::uint32_t unmerged = 0;    // The others.
  };

  const Stored* stored(SetId set) const { return set < kFirstInput + inputs_ ? nullptr : &sets_[slot_of(set)]; }
  std::size_t slot_of(SetId set) const { return set - kFirstInput - inputs_; }
  std::span<const Run> own_runs(const Stored& set) const { return std::span(runs_).subspan(set.first, set.count); }
  SetId store(std::span<const Run> runs);
  SetId& find(std::span<const Run> runs);
  SetId intern_scratch();
  SetId inputs_in(SetId set);

  std::uint32_t inputs_;
  std::vector<Run> runs_;
  std::vector<Stored> sets_;
  std::vector<SetId> table_;  // Of the canonical sets, by open addressing.
  std::vector<Run> scratch_;
  std::vector<std::pair<SetId, SetId>> factors_;  // Of the member `inputs_ + i`.
  std::unordered_map<std::uint64_t, SetId> products_;
};

}  // namespace msc::sparsity
