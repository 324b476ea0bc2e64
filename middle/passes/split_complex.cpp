#include "middle/passes/split_complex.h"

#include <algorithm>
#include <unordered_map>

#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"
#include "middle/ops/term.h"
#include "support/extend.h"

namespace msc::passes {
namespace {

using namespace ir;
using enum Opcode;
using Types = std::vector<const Type*>;

bool holds_complex(const Type* type) {
  return type->is_tensor() ? is_complex(type->dtype) : holds_complex(type->element);
}

const Type* part_type(const Type* type) {
  return type->is_tensor() ? Type::tensor(part_dtype(type->dtype), type->shape) : Type::stack(part_type(type->element));
}

class Splitter {
 public:
  Splitter(const Function& source, Function& target, std::string_view entry)
      : source_(source), b_(target), entry_(entry) {}

  void run() {
    const bool is_entry = source_.name == entry_;
    if (is_entry) {
      for (const ValueId argument : source_.body.arguments)
        bind_whole(argument, b_.add_argument(source_.type_of(argument)));
    } else {
      add_arguments(source_.body);
    }
    for (const OpId op : source_.body.ops) split(source_[op]);
    b_.finish(is_entry ? wholes(source_.body.yields) : all_parts(source_.body.yields));
    b_.function().result_types = is_entry ? source_.result_types : part_types(source_.result_types);
  }

 private:
  static Types part_types(const Types& types) {
    Types parts;
    for (const Type* type : types) parts.insert(parts.end(), holds_complex(type) ? 2 : 1, part_type(type));
    return parts;
  }

  // What a value of the source has become: one value if it is real, and two if it is complex.
  const Values& parts(ValueId value) {
    if (!parts_.contains(value)) {
      const ValueInfo& info = source_[value];
      if (!info.constant) {
        parts_[value].assign(holds_complex(info.type) ? 2 : 1, b_.undef(part_type(info.type)));
      } else if (holds_complex(info.type)) {
        parts_[value] = {b_.constant(evaluate(Real, {info.constant})), b_.constant(evaluate(Imag, {info.constant}))};
      } else {
        parts_[value] = {b_.constant(info.constant)};
      }
    }
    return parts_[value];
  }

  Values all_parts(const Values& values) {
    Values all;
    for (const ValueId value : values) extend(all, parts(value));
    return all;
  }

  // The values with their parts joined again, for the host.
  Values wholes(const Values& values) {
    Values joined;
    for (const ValueId value : values)
      joined.push_back(parts(value).size() == 1 ? parts(value)[0] : b_.apply(Complex, parts(value)));
    return joined;
  }

  void bind_whole(ValueId from, ValueId whole) {
    parts_[from] =
        holds_complex(b_.type_of(whole)) ? Values{b_.apply(Real, {whole}), b_.apply(Imag, {whole})} : Values{whole};
  }

  void add_arguments(const Region& region) {
    for (const ValueId argument : region.arguments)
      for (const Type* type : part_types({source_.type_of(argument)}))
        parts_[argument].push_back(b_.add_argument(type));
  }

  void split(const Op& op) {
    b_.set_location(op.location);
    const Primitive& row = primitive(op.code);
    if (op.code == Complex) {
      parts_[op.results[0]] = all_parts(op.operands);
    } else if (op.code == Real || op.code == Imag) {
      parts_[op.results[0]] = {parts(op.operands[0])[op.code == Real ? 0 : 1]};
    } else if (op.code == Cast) {
      parts_[op.results[0]] = split_cast(op);
    } else if (row.is_tensor_primitive() || op.code == Push || op.code == Pop) {
      repeat_for_each_part(op);
    } else if (row.is(kEffect) || (op.code == Call && op.attributes.name == entry_)) {
      const OpId copy = b_.append(op.code, wholes(op.operands), types_of(source_, op.results), op.attributes);
      for (std::size_t i = 0; i < op.results.size(); ++i) bind_whole(op.results[i], b_.function()[copy].results[i]);
    } else {
      widen(op);
    }
  }

  Values split_cast(const Op& op) {
    Attributes attributes = op.attributes;
    attributes.dtype = part_dtype(attributes.dtype);
    Values cast;
    for (const ValueId part : parts(op.operands[0])) cast.push_back(b_.apply(Cast, {part}, attributes));
    if (is_complex(op.attributes.dtype))
      return {cast[0], cast.size() == 2 ? cast[1] : Term(b_, cast[0]).like(0).value()};
    return {cast.size() == 2 && attributes.dtype == DType::Bool ? b_.apply(Or, cast) : cast[0]};
  }

  void repeat_for_each_part(const Op& op) {
    Types types = types_of(source_, op.results);
    const int count = holds_complex(types[0]) ? 2 : 1;
    std::ranges::transform(types, types.begin(), part_type);
    for (int part = 0; part < count; ++part) {
      Values operands;
      for (const ValueId operand : op.operands)
        operands.push_back(part == 0 ? parts(operand).front() : parts(operand).back());
      const Values results = primitive(op.code).is_tensor_primitive()
                                 ? Values{b_.apply_or_trap(op.code, operands, op.attributes, types[0])}
                                 : b_.function()[b_.append(op.code, operands, types)].results;
      for (std::size_t i = 0; i < results.size(); ++i) parts_[op.results[i]].push_back(results[i]);
    }
  }

  // Control flow and transformations take and give both parts wherever they had the complex value.
  void widen(const Op& op) {
    std::vector<Region> regions;
    for (const Region& region : op.regions) {
      b_.open();
      add_arguments(region);
      for (const OpId inner : region.ops) split(source_[inner]);
      regions.push_back(b_.close(all_parts(region.yields)));
    }
    Attributes attributes = op.attributes;
    if (op.code == Grad || op.code == Jvp) {
      const Values& yields = op.regions[0].yields;
      attributes.ints = {std::ssize(all_parts({yields.begin(), yields.begin() + attributes.output_count()}))};
    }
    b_.set_location(op.location);
    const OpId copy = b_.append(op.code, all_parts(op.operands), part_types(types_of(source_, op.results)),
                                std::move(attributes), std::move(regions));
    auto next = b_.function()[copy].results.begin();
    for (const ValueId result : op.results) {
      const auto first = std::exchange(next, next + (holds_complex(source_.type_of(result)) ? 2 : 1));
      parts_[result].assign(first, next);
    }
  }

  const Function& source_;
  Builder b_;
  std::string_view entry_;
  std::unordered_map<ValueId, Values> parts_;
};

}  // namespace

void split_complex(Module& module) {
  const auto has_complex = [](const Function& function) {
    return std::ranges::any_of(function.values, holds_complex, &ValueInfo::type);
  };
  if (std::ranges::none_of(module.functions, has_complex)) return;
  Module result;
  for (const Function& source : module.functions) {
    Function& target = result.functions.emplace_back(Function{.name = source.name, .no_inline = source.no_inline});
    Splitter(source, target, module.entry().name).run();
  }
  module = std::move(result);
}

}  // namespace msc::passes
