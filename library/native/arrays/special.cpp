// The native for the functions of middle/special.
#include "frontend/objects/iterators.h"
#include "library/native/arrays/natives.h"

namespace msc::arrays {
namespace {

using py::operator""_name;

// See _msc.pyi.
Value special(const py::Args& args) {
  if (args.size() < 2) py::raise("TypeError", "special() needs a name and operands");
  const std::span<const Value> values(args.begin() + 1, args.end());
  ir::Attributes attributes{.name = std::string(py::text_of(args[0]))};
  if (const Value orders = args.keyword("orders"_name); orders.is_bound())
    for (const Value& order : py::collect(orders)) attributes.ints.push_back(py::to_int(order));
  attributes.ints.resize(values.size());

  const Family family = common_family(values);
  const FamilyScope scope(family);
  std::vector<Operand> operands;
  for (const Value& value : values) {
    std::optional<Operand> operand = operand_from(value, family);
    if (!operand)
      py::raise("TypeError", "{}() needs arrays or numbers, but got {}", attributes.name, py::type_name(value));
    operands.push_back(std::move(*operand));
  }
  DType dtype = common_dtype(operands, family);
  if (ir::is_complex(dtype)) py::raise("TypeError", "{}() is not defined for complex numbers", attributes.name);
  if (!ir::is_float(dtype)) dtype = family == Family::NumPy ? DType::F64 : DType::F32;
  std::vector<DataRef> data;
  for (const Operand& operand : operands) data.push_back(operand.as(dtype));
  broadcast_together(data);
  return make_result(family, tracing::apply(Opcode::Special, data, attributes));
}

}  // namespace

void define_special(py::Module& module) { module.function("special", special); }

}  // namespace msc::arrays
