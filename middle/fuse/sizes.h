// Extents, strides and offsets as expressions. Equal expressions have equal ids, which is how fusion proves that
// two symbolic extents agree, and a back end evaluates them just before it launches a kernel.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "middle/ir/ir.h"

namespace msc::fuse {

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
    Add,       // left + right
    Mul,       // left * right
    Div,       // left / right, truncated. The divisor is a positive constant.
    Moves,     // 0 if left is 1, else 1: whether a broadcast axis of that extent advances.
  };

  Kind kind;
  std::int64_t number = 0;
  ir::ValueId value{};
  SizeId left{};
  SizeId right{};

  auto operator<=>(const Size&) const = default;
};

SizeIds without_units(SizeIds shape);

// The expressions of one function.
class Sizes {
 public:
  explicit Sizes(const ir::Function& function);

  const Size& operator[](SizeId id) const { return sizes_[static_cast<std::size_t>(id)]; }
  std::optional<std::int64_t> known(SizeId id) const;

  SizeId constant(std::int64_t number);
  SizeId add(SizeId left, SizeId right);
  SizeId mul(SizeId left, SizeId right);
  SizeId div(SizeId left, std::int64_t divisor);
  SizeId moves(SizeId extent);
  SizeId product(std::span<const SizeId> factors);
  SizeIds dense_strides(std::span<const SizeId> extents);

  // The coarsest axes that split those of both shapes, leaving out unit axes; none if the shapes cannot be shown
  // to hold as many elements. (6, 4) and (2, 12) give (2, 3, 4).
  std::optional<SizeIds> refine(const SizeIds& a, const SizeIds& b);
  // Whether reshaping `from` into `to` merges no axes.
  bool only_splits(const SizeIds& from, const SizeIds& to);
  // How many windows an Unfold of these attributes finds along an axis.
  SizeId window_count(SizeId extent, std::int64_t size, std::int64_t step, std::int64_t dilation);

  SizeId scalar(ir::ValueId value);          // Of an int64 scalar.
  const SizeIds& shape(ir::ValueId tensor);  // Traced through the operations that made it. Stays valid.

 private:
  SizeId intern(const Size& size);
  void trace(const ir::Region& region);
  std::optional<SizeId> trace_extent(const ir::Op& op, ir::ValueId result, std::size_t axis);

  const ir::Function& function_;
  std::vector<Size> sizes_;
  std::map<Size, SizeId> ids_;
  std::unordered_map<ir::ValueId, SizeIds> shapes_;
};

}  // namespace msc::fuse
