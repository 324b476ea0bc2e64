#include "middle/ops/clone.h"

#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"
#include "support/bug.h"

namespace msc::ir {

void Cloner::bind(std::span<const ValueId> from, std::span<const ValueId> to) {
  if (from.size() != to.size()) bug("binding lists of different lengths");
  for (std::size_t i = 0; i < from.size(); ++i) bind(from[i], to[i]);
}

ValueId Cloner::operator()(ValueId value) {
  if (const auto found = copies_.find(value); found != copies_.end()) return found->second;
  if (&source_ == &builder_.function()) return value;
  const ValueInfo& info = source_[value];
  if (info.kind == ValueInfo::Kind::Undef) return builder_.undef(info.type);
  if (info.kind != ValueInfo::Kind::Constant) bug("cloning a use of a value that has no copy");
  return copies_[value] = builder_.constant(info.constant);
}

Values Cloner::operator()(std::span<const ValueId> values) {
  Values copies;
  copies.reserve(values.size());
  for (const ValueId value : values) copies.push_back((*this)(value));
  return copies;
}

void Cloner::clone(const Op& op) {
  const Location* outer = builder_.location();
  Values operands = (*this)(op.operands);
  std::vector<Region> regions;
  regions.reserve(op.regions.size());
  for (const Region& region : op.regions) regions.push_back(clone(region));
  builder_.set_location(op.location);
  if (primitive(op.code).is_tensor_primitive()) {
    bind(op.results[0], builder_.apply_or_trap(op.code, operands, op.attributes, source_.type_of(op.results[0])));
  } else {
    const OpId copy =
        builder_.append(op.code, std::move(operands), types_of(source_, op.results), op.attributes, std::move(regions));
    bind(op.results, builder_.function()[copy].results);
  }
  builder_.set_location(outer);
}

Region Cloner::clone(const Region& region) {
  builder_.open();
  return builder_.close(splice(region, add_arguments(builder_, types_of(source_, region.arguments))));
}

Values Cloner::splice(const Region& region, std::span<const ValueId> arguments) {
  bind(region.arguments, arguments);
  for (const OpId op : region.ops) clone(source_[op]);
  return (*this)(region.yields);
}

Values add_parameters(Builder& builder, const std::vector<const Type*>& types) {
  Values parameters;
  for (const Type* type : types) parameters.push_back(builder.add_parameter(type));
  return parameters;
}

Values add_arguments(Builder& builder, const std::vector<const Type*>& types) {
  Values arguments;
  for (const Type* type : types) arguments.push_back(builder.add_argument(type));
  return arguments;
}

}  // namespace msc::ir
