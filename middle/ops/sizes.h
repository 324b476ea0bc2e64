// The analysis of integers: what the int64 scalars and the extents of a function equal, and what bounds them.
//
// Each is named by a Size, an expression that a back end can evaluate. Extents are traced through the rows' rules, so
// tensors that share an extent share its id. Fusion builds its strides and offsets from the same expressions.
//
// Each Size has a range, and an affine form over other Sizes, its atoms. An atom may also lie between two Sizes.
//
//   %1 = dim<0> %0             n, an atom in 0..2^56
//   %2 = min 1, %1             m, an atom in 0..1, bounded on both sides by min(1, n)
//   %3 = sub %1, %2            n - m, in 0..2^56
//   %4 = slice<1> %0, %2, %3   cannot trap, since m + (n - m) <= n
//
// A form is an equality of true integers. The result of arithmetic that may wrap is therefore a new atom, with the
// whole range of int64. The facts about a value hold wherever the value exists, whatever path leads to its use.
#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "middle/ir/ir.h"

namespace msc::ir {

enum class SizeId : std::uint32_t {};
using SizeIds = std::vector<SizeId>;

inline constexpr SizeId kZero{0};
inline constexpr SizeId kOne{1};

// An int64 expression over values that are defined outside any kernel.
struct Size {
  enum class Kind : std::uint8_t {
    Constant,  // number
    Scalar,    // The int64 scalar `value`.
    Extent,    // The extent of axis `number` of `value`.
    Add,       // left + right, which wraps.
    Mul,       // left * right, of no meaning if it overflows.
    Count,     // left * right, which saturates.
    Div,       // left / right, truncated. The divisor is a positive constant.
    Moves,     // 0 if left is 1, else 1: whether a broadcast axis of that extent advances.
  };

  Kind kind;
  std::int64_t number = 0;
  ValueId value{};
  SizeId left{};
  SizeId right{};

  auto operator<=>(const Size&) const = default;
};

// The constant, plus each atom times its coefficient.
struct Affine {
  std::int64_t constant = 0;
  std::map<SizeId, std::int64_t> terms;
};

struct Range {
  std::int64_t least = std::numeric_limits<std::int64_t>::min();
  std::int64_t most = std::numeric_limits<std::int64_t>::max();
};

SizeIds without_units(SizeIds shape);

// The Sizes of one function. A value is traced when it is first asked about, in constant time for each value that it
// depends on. The function may be edited meanwhile, as long as no value changes its meaning.
class Sizes {
 public:
  explicit Sizes(const Function& function);

  const Function& function() const { return function_; }
  SizeId scalar(ValueId value) { return trace(value).scalar; }          // Of an int64 scalar.
  const SizeIds& shape(ValueId tensor) { return trace(tensor).shape; }  // The reference stays valid.

  const Size& operator[](SizeId id) const { return facts(id).size; }
  std::optional<std::int64_t> known(SizeId id) const;  // The number of a Constant.
  Range range(SizeId id) const { return facts(id).range; }
  bool may_overflow(SizeId id) const { return facts(id).may_overflow; }  // In its own last operation.

  // Whether the relation certainly holds.
  bool at_most(SizeId left, SizeId right) const;
  bool equal(SizeId left, SizeId right) const { return at_most(left, right) && at_most(right, left); }

  SizeId constant(std::int64_t number);
  SizeId add(SizeId left, SizeId right);
  SizeId mul(SizeId left, SizeId right);
  SizeId div(SizeId left, std::int64_t divisor);
  SizeId moves(SizeId extent);
  SizeId product(std::span<const SizeId> factors);
  SizeId count(SizeIds shape);  // Of elements. It saturates, and its id does not depend on the order of the axes.
  SizeIds dense_strides(std::span<const SizeId> extents);

  // The coarsest axes that split those of both shapes, leaving out unit axes; none if the shapes cannot be shown
  // to hold as many elements. (6, 4) and (2, 12) give (2, 3, 4).
  std::optional<SizeIds> refine(const SizeIds& a, const SizeIds& b);
  // Whether reshaping `from` into `to` merges no axes.
  bool only_splits(const SizeIds& from, const SizeIds& to);

 private:
  __extension__ using Wide = __int128;

  // The Min or the Max of two Sizes.
  struct Bound {
    Opcode pick;
    SizeId a;
    SizeId b;
  };

  struct Facts {
    Size size;
    Affine form;  // An atom's form is the atom itself.
    Range range;
    std::optional<Bound> lower;  // Of an atom.
    std::optional<Bound> upper;
    bool may_overflow = false;
  };

  struct Traced {
    SizeId scalar{};
    SizeIds shape;
  };

  const Facts& facts(SizeId id) const { return facts_[static_cast<std::size_t>(id)]; }
  Facts& facts(SizeId id) { return facts_[static_cast<std::size_t>(id)]; }
  SizeId intern(const Size& size);
  const Traced& trace(ValueId root);
  SizeId trace_scalar(ValueId value);
  SizeId trace_extent(ValueId tensor, std::size_t axis);
  void learn(SizeId id, Opcode code, SizeId a, SizeId b);
  void learn_arithmetic(SizeId id, const std::optional<Affine>& form, bool wraps);
  Wide minimum(const Affine& form, int sign, int depth) const;

  const Function& function_;
  std::deque<Facts> facts_;
  std::map<Size, SizeId> ids_;
  std::unordered_map<ValueId, Traced> traced_;
};

}  // namespace msc::ir
