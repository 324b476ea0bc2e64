// The types of IR values.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace msc::ir {

enum class DType : std::uint8_t { Bool, I8, I16, I32, I64, U8, U16, U32, U64, F16, BF16, F32, F64, C64, C128 };
inline constexpr std::size_t kDTypeCount = static_cast<std::size_t>(DType::C128) + 1;

std::string_view name_of(DType dtype);  // "bool", "int32", "bfloat16"
std::optional<DType> dtype_named(std::string_view name);
constexpr std::size_t size_of(DType dtype) {
  constexpr std::uint8_t kSizes[kDTypeCount] = {1, 1, 2, 4, 8, 1, 2, 4, 8, 2, 2, 4, 8, 8, 16};
  return kSizes[static_cast<std::size_t>(dtype)];
}
constexpr bool is_integer(DType dtype) { return dtype >= DType::I8 && dtype <= DType::U64; }
constexpr bool is_unsigned(DType dtype) { return dtype >= DType::U8 && dtype <= DType::U64; }
constexpr bool is_signed(DType dtype) { return is_integer(dtype) && !is_unsigned(dtype); }
constexpr bool is_half(DType dtype) { return dtype == DType::F16 || dtype == DType::BF16; }
constexpr bool is_float(DType dtype) { return dtype >= DType::F16 && dtype <= DType::F64; }
constexpr bool is_complex(DType dtype) { return dtype >= DType::C64; }
// The dtype of a complex number's real part, and the complex dtype whose parts hold a float.
constexpr DType part_dtype(DType dtype) {
  return !is_complex(dtype) ? dtype : dtype == DType::C64 ? DType::F32 : DType::F64;
}
constexpr DType complex_dtype(DType dtype) { return part_dtype(dtype) == DType::F64 ? DType::C128 : DType::C64; }

// The extent of an axis that is symbolic. Its expression is the SSA value that Builder::dim gives.
inline constexpr std::int64_t kSymbolic = -1;

inline constexpr std::size_t kMaxRank = 8;
[[noreturn]] void refuse_rank();  // Throws the OpError for a tensor with more axes.

using Shape = std::span<const std::int64_t>;

// A shape that owns its extents, without allocating. Growing past kMaxRank throws OpError.
class Extents {
 public:
  Extents() = default;
  Extents(Shape shape) {  // NOLINT(google-explicit-constructor)
    for (const std::int64_t extent : shape) push_back(extent);
  }
  Extents(std::initializer_list<std::int64_t> shape) : Extents(Shape(shape.begin(), shape.size())) {}

  void push_back(std::int64_t extent) {
    if (size_ == kMaxRank) refuse_rank();
    extents_[size_++] = extent;
  }
  std::size_t size() const { return size_; }
  std::int64_t& operator[](std::size_t axis) { return extents_[axis]; }
  std::int64_t operator[](std::size_t axis) const { return extents_[axis]; }
  const std::int64_t* data() const { return extents_; }
  const std::int64_t* begin() const { return extents_; }
  const std::int64_t* end() const { return extents_ + size_; }

 private:
  std::size_t size_ = 0;
  std::int64_t extents_[kMaxRank] = {};
};

std::int64_t count_of(Shape shape);   // Of elements; kSymbolic if an extent is. Saturates instead of overflowing.
std::string shape_text(Shape shape);  // As Python prints it, for messages: "(2, ?)", "(3,)".

// Interned: equal types are the same pointer, and live until exit.
class Type {
 public:
  enum class Kind : std::uint8_t { Tensor, Stack };

  static const Type* tensor(DType dtype, Shape shape);
  static const Type* scalar(DType dtype);
  static const Type* stack(const Type* element);

  Kind kind;
  DType dtype;                      // Of a tensor.
  std::vector<std::int64_t> shape;  // Of a tensor.
  const Type* element;              // Of a stack.

  bool is_tensor() const { return kind == Kind::Tensor; }
  std::size_t rank() const { return shape.size(); }
  bool is_static() const;
  std::int64_t count() const;  // Of elements; kSymbolic unless static.
  std::string text() const;    // "float32[?,3]"
};

// Whether a value of type `actual` may flow into a region argument or result of type `declared`:
// the same, but for axes that `declared` leaves symbolic.
bool admits(const Type* declared, const Type* actual);

// The most exact type that admits both, or null if they differ in kind, dtype or rank.
const Type* join(const Type* a, const Type* b);

}  // namespace msc::ir
