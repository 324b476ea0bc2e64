#include "backend/cpu/signature.h"

#include "backend/cpu/elements.h"

namespace msc::cpu {

KernelCode::KernelCode(const ir::Sizes& sizes)
    : Code({}, {Scalar::Pointer, Scalar::I64, Scalar::I64, Scalar::I64}), sizes_(sizes), body_(block()) {
  enter(body_);
}

Value KernelCode::size(ir::SizeId id) {
  const std::optional<std::int64_t> known = sizes_.known(id);
  return known ? index(*known) : argument({Argument::Kind::Size, static_cast<std::uint32_t>(id)});
}

Value KernelCode::argument(Argument wanted) {
  const auto [entry, is_new] = values_.try_emplace(wanted);
  if (is_new) {
    const Scalar type = wanted.kind == Argument::Kind::Size ? Scalar::I64 : Scalar::Pointer;
    at_entry([&] { entry->second = load(type, advance(parameter(0), Scalar::I64, index(std::ssize(arguments_)))); });
    arguments_.push_back(wanted);
  }
  return entry->second;
}

KernelFunction KernelCode::finish() && {
  emit({}, "ret void");
  at_entry([&] { jump(body_); });
  return {std::move(*this).Code::finish(), std::move(arguments_)};
}

std::optional<Value> uniform_element(const ir::Function& function, ir::ValueId tensor) {
  const ir::ValueInfo& info = function[tensor];
  if (info.kind == ir::ValueInfo::Kind::Undef) return zero_of(info.type->dtype);
  if (info.constant && info.constant.count() == 1) return element_of(info.constant, 0);
  return std::nullopt;
}

}  // namespace msc::cpu
