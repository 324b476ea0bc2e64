#include "backend/cuda/emit/values.h"

#include <algorithm>
#include <charconv>

#include "backend/cuda/emit/scalar_code.h"
#include "backend/cuda/emit/text.h"
#include "middle/ir/edit.h"

namespace msc::cuda {
using ir::ValueId;

std::string value_type(const ir::Type* type) {
  if (!bufferize::in_registers(type))
    return format("Ref<{}>", type->is_tensor() ? std::ranges::count(type->shape, ir::kSymbolic) : 0);
  if (type->count() == 1) return std::string(element_type(type->dtype));
  return format("Small<{}, {}>", element_type(type->dtype), type->count());
}

std::optional<std::int64_t> as_number(std::string_view expression) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(expression.begin(), expression.end(), number);
  return error == std::errc() && end == expression.end() ? std::optional(number) : std::nullopt;
}

std::string product(std::span<const std::string> factors) {
  std::int64_t known = 1;
  std::string unknown;
  for (const std::string& factor : factors) {
    if (const std::optional<std::int64_t> number = as_number(factor)) {
      if (__builtin_mul_overflow(known, *number, &known)) known = device::kImmortal;
    } else {
      unknown = unknown.empty() ? factor : format("times({}, {})", unknown, factor);
    }
  }
  if (unknown.empty() || known == 0) return format("{}", known);
  return known == 1 ? unknown : format("times({}, {})", unknown, known);
}

Values::Values(const ir::Function& function, runtime::Image& image, bool runs_once)
    : function(function), runs_once(runs_once), sizes(function), image_(image) {}

bool Values::is_packed(ValueId tensor, const fuse::IndexMap& map) const {
  return !in_registers(tensor) && map.strides.back() == ir::kOne && is_whole_packs(map.offset) &&
         std::all_of(map.strides.begin(), map.strides.end() - 1, [&](auto stride) { return is_whole_packs(stride); });
}

std::string Values::name(ValueId value) const {
  if (!is_literal(function, value)) {
    ranges.use(value);
    return format("v{}", static_cast<std::size_t>(value));
  }
  const ir::Tensor tensor = function[value].constant ? function[value].constant : bufferize::undef_tensor(type(value));
  Strings parts;
  for (std::int64_t index = 0; index < tensor.count(); ++index) parts.push_back(literal(tensor, index));
  return parts.size() == 1 ? parts[0] : format("{}{{{{{}}}}}", value_type(type(value)), join(parts));
}

std::string Values::buffer(ValueId value) {
  if (!is_literal(function, value)) return name(value) + ".buffer";
  if (!function[value].constant) return undef_buffer(type(value));
  const auto [entry, is_new] = constants_.emplace(value, image_.constants.size());
  if (is_new) image_.constants.push_back(function[value].constant);
  return format("m.constants[{}]", entry->second);
}

std::string Values::undef_buffer(const ir::Type* type) {
  if (!type->is_tensor()) return "kEmptyStack";
  const auto [entry, is_new] = undefs_.emplace(type, image_.constants.size());
  if (is_new) image_.constants.push_back(bufferize::undef_tensor(type));
  return format("m.constants[{}]", entry->second);
}

std::string Values::elements(ValueId value) {
  const std::string_view element = element_type(type(value)->dtype);
  if (has_buffer(value)) return format("contents<{}>({})", element, buffer(value));
  return format("{}<{}>({}, {})", runs_once ? "fixed" : "frame_slot", element, runs_once ? "m" : "frame",
                offset(value));
}

Strings Values::extents(ValueId value) const {
  Strings result;
  int symbolic = 0;
  for (const std::int64_t extent : type(value)->shape) {
    if (extent == ir::kSymbolic && !is_literal(function, value))
      result.push_back(format("{}.extents[{}]", name(value), symbolic++));
    else
      result.push_back(format("{}", std::max<std::int64_t>(extent, 0)));
  }
  return result;
}

std::string Values::size(ir::SizeId id) const {
  using Kind = ir::Size::Kind;
  const ir::Size& part = sizes[id];
  switch (part.kind) {
    case Kind::Constant: return format("{}", part.number);
    case Kind::Scalar: return name(part.value);
    case Kind::Extent: return extents(part.value)[part.number];
    case Kind::Add: return format("op::add<i64>({}, {})", size(part.left), size(part.right));
    case Kind::Count:
    case Kind::Mul: return format("times({}, {})", size(part.left), size(part.right));
    case Kind::Div: return format("({} / {})", size(part.left), size(part.right));
    case Kind::Moves: break;
  }
  return format("i64({} != 1)", size(part.left));
}

Strings Values::shape(std::span<const ir::SizeId> ids) const {
  Strings result;
  for (const ir::SizeId id : ids) result.push_back(size(id));
  return result;
}

}  // namespace msc::cuda
