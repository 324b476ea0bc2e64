#include "backend/cpu/draws.h"

#include <algorithm>
#include <cstddef>

#include "backend/cpu/elements.h"
#include "middle/ops/draw.h"

namespace msc::cpu {
namespace {

using random::Request;

// One call for each element, with everything in registers.
Values sample_each(FunctionCode& code, const ir::Op& draw, const random::Method& method) {
  const ir::Type* type = code.function.type_of(draw.results[1]);
  const Value state = code.data(draw.operands[0]);
  const std::string routine = concat("msc_default_", method.distribution->name);
  const bool is_direct =
      method.generator == random::Generator::Pcg64 && !method.is_legacy && runtime::find_routine(routine);
  Values elements;
  for (std::int64_t i = 0; i < type->count(); ++i) {
    if (is_direct) {
      elements.push_back(code.call(Scalar::Double, routine, {state}));
      continue;
    }
    Values arguments{index(method.number()), state};
    for (const ir::ValueId operand : std::span(draw.operands).subspan(1, method.distribution->parameter_count)) {
      const Values parameter = code.borrow(operand);
      const Value& own = parameter[parameter.size() == 1 ? 0 : i];
      arguments.push_back(own.type.is_float() ? code.convert("bitcast", own, Scalar::I64) : own);
    }
    arguments.resize(2 + Request::kMostParameters, index(0));
    Value bits = code.call(Scalar::I64, "msc_draw_one", arguments);
    if (type->dtype == ir::DType::F32) bits = code.convert("trunc", bits, Scalar::I32);
    elements.push_back(ir::is_float(type->dtype) ? code.convert("bitcast", bits, register_type(type->dtype)) : bits);
  }
  return elements;
}

Values fill(FunctionCode& code, const ir::Op& draw, const random::Method& method) {
  const ir::Type* type = code.function.type_of(draw.results[1]);
  const bool is_small = bufferize::in_registers(type);
  const Value buffer =
      is_small ? Value() : code.allocate(code.byte_count(type->dtype, code.sizes.shape(draw.results[1])));
  const Value values = is_small ? code.scratch(8 * type->count()) : code.data_of(buffer);

  const Value request = code.scratch(sizeof(Request));
  code.store(values, code.field(request, offsetof(Request, values)));
  code.store(index(type->count()), code.field(request, offsetof(Request, count)));
  code.store(index(type->rank() == 0 ? 1 : type->shape.back()), code.field(request, offsetof(Request, row_length)));
  for (std::size_t i = 0; i < method.distribution->parameter_count; ++i) {
    const ir::ValueId operand = draw.operands[1 + i];
    const ir::Type* given = code.function.type_of(operand);
    const Value parameter = code.field(request, offsetof(Request, parameters) + i * sizeof(Request::Parameter));
    code.store(code.data(operand), code.field(parameter, offsetof(Request::Parameter, data)));
    code.store(given->is_static() ? index(given->count()) : code.extent(operand, 0),
               code.field(parameter, offsetof(Request::Parameter, count)));
  }
  code.call_for_status("msc_draw",
                       {code.context(), code.site(), index(method.number()), code.data(draw.operands[0]), request});
  return is_small ? code.load_elements(type, values) : Values{buffer};
}

}  // namespace

bool has_static_shapes(const ir::Function& function, const ir::Op& draw) {
  const auto is_static = [&](ir::ValueId value) { return function.type_of(value)->is_static(); };
  const std::size_t first = ir::method_of(draw.attributes).distribution->takes_table ? 2 : 1;
  return is_static(draw.results[1]) && std::ranges::all_of(std::span(draw.operands).subspan(first), is_static);
}

void write_draw(FunctionCode& code, const ir::Op& draw) {
  const random::Method method = ir::method_of(draw.attributes);
  const bool samples = method.distribution->sample && bufferize::in_registers(code.function.type_of(draw.results[1]));
  code.define(draw.results[1], (samples ? sample_each : fill)(code, draw, method));
  code.define(draw.results[0], code.borrow(draw.operands[0]));
}

}  // namespace msc::cpu
