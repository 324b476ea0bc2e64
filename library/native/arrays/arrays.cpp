#include "library/native/arrays/arrays.h"

#include "frontend/objects/iterators.h"
#include "library/native/arrays/natives.h"
#include "middle/ops/primitive.h"

namespace msc::arrays {
namespace {

Value apply_primitive(const py::Args& args) {
  args.expect("apply", 2, 5);
  const ir::Primitive* row = ir::primitive_named(py::text_of(args[0]));
  const std::vector<Value> arrays = py::collect(args[1]);
  if (!row || !row->is_tensor_primitive() || arrays.empty())
    py::raise("ValueError", "cannot apply {}", py::text_of(args[0]));
  const Family family = family_of(array_argument(arrays[0], row->name));
  const FamilyScope scope(family);
  std::vector<DataRef> operands;
  operands.reserve(arrays.size());
  for (const Value& array : arrays) operands.push_back(array_argument(array, row->name).read());
  ir::Attributes attributes;
  for (std::size_t i = 2; i < args.size(); ++i) attributes.ints.push_back(py::to_int(args[i]));
  return make_array(family, tracing::apply(row->code, operands, attributes));
}

}  // namespace

void define_natives(py::Module& module) {
  py::Class& array = *tracing::array_class();
  module.set("Array", &array);
  module.function("apply", apply_primitive);
  module.function("is_tracing", [](const py::Args&) { return Value::boolean(tracing::is_tracing()); });
  define_families(module);
  define_construction(module);
  define_conversion(module, array);
  define_elementwise(module, array);
  define_special(module);
  define_movement(module, array);
  define_reductions(module);
  define_indexing(module, array);
  define_views(module);
  define_text(module);
}

}  // namespace msc::arrays
