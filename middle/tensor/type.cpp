#include "middle/tensor/type.h"

#include <algorithm>
#include <array>
#include <limits>
#include <unordered_map>

#include "middle/tensor/error.h"
#include "support/hash.h"

namespace msc::ir {
namespace {

constexpr std::array<std::string_view, kDTypeCount> kNames = {
    "bool",   "int8",    "int16",    "int32",   "int64",   "uint8",     "uint16",    "uint32",
    "uint64", "float16", "bfloat16", "float32", "float64", "complex64", "complex128"};

const Type* intern(Type::Kind kind, DType dtype, Shape shape, const Type* element) {
  static auto& table = *new std::unordered_multimap<std::size_t, Type>;
  std::size_t hash = hash_combine(static_cast<std::size_t>(dtype), std::hash<const Type*>()(element));
  for (const std::int64_t extent : shape) hash = hash_combine(hash, extent);
  for (auto [entry, end] = table.equal_range(hash); entry != end; ++entry) {
    const Type& type = entry->second;
    if (type.kind == kind && type.dtype == dtype && type.element == element && std::ranges::equal(type.shape, shape))
      return &type;
  }
  return &table.emplace(hash, Type{kind, dtype, {shape.begin(), shape.end()}, element})->second;
}

std::string extents_text(Shape shape, std::string_view separator) {
  std::string text;
  for (const std::int64_t extent : shape) {
    if (!text.empty()) text += separator;
    text += extent == kSymbolic ? "?" : std::to_string(extent);
  }
  return text;
}

}  // namespace

std::string_view name_of(DType dtype) { return kNames[static_cast<std::size_t>(dtype)]; }

std::optional<DType> dtype_named(std::string_view name) {
  const auto* found = std::ranges::find(kNames, name);
  if (found == kNames.end()) return std::nullopt;
  return static_cast<DType>(found - kNames.begin());
}

void refuse_rank() {
  throw OpError{"ValueError", "a tensor can have at most " + std::to_string(kMaxRank) + " dimensions"};
}

std::int64_t count_of(Shape shape) {
  std::int64_t count = 1;
  for (const std::int64_t extent : shape) {
    if (extent == kSymbolic) return kSymbolic;
    if (__builtin_mul_overflow(count, extent, &count)) count = std::numeric_limits<std::int64_t>::max();
  }
  return count;
}

std::string shape_text(Shape shape) { return "(" + extents_text(shape, ", ") + (shape.size() == 1 ? ",)" : ")"); }

const Type* Type::tensor(DType dtype, Shape shape) {
  if (shape.empty()) return scalar(dtype);
  if (shape.size() > kMaxRank) refuse_rank();
  return intern(Kind::Tensor, dtype, shape, nullptr);
}

const Type* Type::scalar(DType dtype) {
  static std::array<const Type*, kDTypeCount> scalars;
  const Type*& type = scalars[static_cast<std::size_t>(dtype)];
  if (!type) type = intern(Kind::Tensor, dtype, {}, nullptr);
  return type;
}

const Type* Type::stack(const Type* element) { return intern(Kind::Stack, DType::Bool, {}, element); }

bool Type::is_static() const { return std::ranges::find(shape, kSymbolic) == shape.end(); }

std::int64_t Type::count() const { return count_of(shape); }

std::string Type::text() const {
  if (kind == Kind::Stack) return "stack<" + element->text() + ">";
  const std::string name(name_of(dtype));
  return shape.empty() ? name : name + "[" + extents_text(shape, ",") + "]";
}

bool admits(const Type* declared, const Type* actual) { return join(declared, actual) == declared; }

const Type* join(const Type* a, const Type* b) {
  if (a == b) return a;
  if (a->kind != b->kind || a->dtype != b->dtype || a->rank() != b->rank()) return nullptr;
  if (a->kind == Type::Kind::Stack) {
    const Type* element = join(a->element, b->element);
    return element ? Type::stack(element) : nullptr;
  }
  Extents shape;
  for (std::size_t axis = 0; axis < a->rank(); ++axis)
    shape.push_back(a->shape[axis] == b->shape[axis] ? a->shape[axis] : kSymbolic);
  return Type::tensor(a->dtype, shape);
}

}  // namespace msc::ir
