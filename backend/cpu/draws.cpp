#include "backend/cpu/draws.h"

#include <algorithm>
#include <cstddef>

#include "middle/ops/draw.h"

namespace msc::cpu {

using random::Request;

bool has_static_shapes(const ir::Function& function, const ir::Op& draw) {
  const auto is_static = [&](ir::ValueId value) { return function.type_of(value)->is_static(); };
  const std::size_t first = ir::method_of(draw.attributes).distribution->takes_table ? 2 : 1;
  return is_static(draw.results[1]) && std::ranges::all_of(std::span(draw.operands).subspan(first), is_static);
}

void write_draw(FunctionCode& code, const ir::Op& draw) {
  const random::Method method = ir::method_of(draw.attributes);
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
  code.define(draw.results[0], code.borrow(draw.operands[0]));
  code.define(draw.results[1], is_small ? code.load_elements(type, values) : Values{buffer});
}

}  // namespace msc::cpu
