#include "middle/specialize/values/scalars.h"

namespace msc::specialize {
namespace {

Value unify_choice(const Value& choice) {
  const std::vector<Value>& alternatives = choice.as<Choice>()->alternatives;
  Array* model = nullptr;
  DType dtype = DType::Bool;
  for (const Value& each : alternatives) {
    if (is_scalar(each)) {
      dtype = std::max(dtype, number_dtype(each));
      continue;
    }
    Array* tensor = as_tensor(each);
    if (!tensor || ir::count_of(tensor->read()->shape()) != 1) return choice;
    if (model && model->read()->type() != tensor->read()->type()) return choice;
    model = tensor;
  }
  if (dtype == DType::F64 && model && !ir::is_float(model->read()->dtype())) return choice;
  if (std::ranges::none_of(alternatives, is_scalar)) return choice;
  return py::staging->split(choice, [&](const Value& each) -> Value {
    if (!model) return to_number(from_number(each, dtype));
    if (!is_scalar(each)) return make_like(*model, each.as<Array>()->read());
    return make_like(*model, broadcast(from_number(each, model->read()->dtype()), dims_of(model->read())));
  });
}

}  // namespace

Value unify_scalars(const Value& tree) {
  if (tree.is(Kind::Choice)) return unify_choice(tree);
  const py::Class* cls = tree.is_object() ? tree.object()->cls() : nullptr;
  if (!tree.is(Kind::Tuple) && cls != py::types.list && cls != py::types.dict) return tree;
  return map_fields(tree, &unify_scalars);
}

}  // namespace msc::specialize
