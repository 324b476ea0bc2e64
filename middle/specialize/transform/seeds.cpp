#include "middle/specialize/transform/seeds.h"

#include "middle/specialize/transform/trees.h"
#include "middle/specialize/values/lists.h"

namespace msc::specialize {
namespace {

bool holds_tensors(const Value& tree) {
  if (as_tensor(tree) || tree.is(Kind::Choice) || has_run_time_length(py::class_of(tree))) return true;
  const std::optional<std::vector<Value>> items = children_of(tree);
  return items && std::ranges::any_of(*items, holds_tensors);
}

// A tensor, or else a float or a constant array of floats, which may have been computed from one. Null for the rest.
Ref<Array> differentiable(const Value& output) {
  if (Array* tensor = as_tensor(output)) return tensor->read()->dtype() == DType::Bool ? nullptr : tensor;
  auto* array = output.as<Array>();
  const bool may_vary = output.is_object() && is_scalar(output);
  if (!array && !may_vary) return {};
  const DataRef data = array ? array->read() : from_number(output, number_dtype(output));
  return ir::is_float(ir::part_dtype(data->dtype())) ? py::make<Array>(tracing::array_class(), data) : nullptr;
}

DataRef seed_for(const DataRef& output, const Value& sens) {
  if (sens.is_none()) return filled_like(output, 1);
  if (const std::optional<std::vector<Value>> items = children_of(sens); items && items->size() == 1)
    return seed_for(output, items->front());
  if (is_scalar(sens)) return broadcast(from_number(sens, output->dtype()), dims_of(output));
  auto* array = sens.as<Array>();
  if (!array)
    py::raise("TypeError", "the gradient given for a tensor output must be a Tensor, not {}", py::type_name(sens));

  DataRef seed = cast(array->read(), output->dtype());
  if (ir::count_of(seed->shape()) == 1 && seed->type() != output->type()) seed = reshape(seed, {});
  if (seed->rank() > output->rank()) {
    py::raise("ValueError", "the gradient given has shape {}, but the output has shape {}",
              ir::shape_text(seed->shape()), ir::shape_text(output->shape()));
  }
  return broadcast(seed, dims_of(output));
}

// A scalar with the same gradient as the seeded outputs, whatever their number and types. The alternatives of a Choice
// can then be joined.
Value weighted_total(const Seeded& seeded) {
  DataRef total = zeros(DType::F64, {});
  for (std::size_t i = 0; i < seeded.outputs.size(); ++i) {
    DataRef term =
        cast(tracing::apply(Opcode::Mul, {seeded.outputs[i].as<Array>()->read(), seeded.seeds[i].as<Array>()->read()}),
             DType::F64);
    ir::Attributes all_axes;
    for (std::size_t axis = 0; axis < term->rank(); ++axis) all_axes.ints.push_back(static_cast<std::int64_t>(axis));
    if (term->rank() > 0) term = reshape(tracing::apply(Opcode::Sum, {term}, all_axes), {});
    total = tracing::apply(Opcode::Add, {total, term});
  }
  return py::make<Array>(tracing::array_class(), total);
}

void add_seeded(const Value& output, const Value& sens, Seeded& seeded) {
  if (output.is(Kind::Choice)) {
    const auto total_of = [&](const Value& each) { return weighted_total(seed_outputs(each, sens)); };
    return add_seeded(py::staging->split(output, total_of), Value::none(), seeded);
  }
  if (const Ref<Array> tensor = differentiable(output)) {
    const DataRef data = tensor->read();
    seeded.outputs.emplace_back(make_like(*tensor, data));
    seeded.seeds.emplace_back(make_like(*tensor, seed_for(data, sens)));
    return;
  }
  if (has_run_time_length(py::class_of(output)) && sens.is_none()) {
    for (const Value& column : columns_of(output)) add_seeded(column, sens, seeded);
    return;
  }
  std::vector<Value> items = children_of(output).value_or(std::vector<Value>());
  std::vector<Value> seeds =
      sens.is_none() ? std::vector(items.size(), sens) : children_of(sens).value_or(std::vector{sens});
  if (seeds.size() != items.size() && std::ranges::any_of(items, holds_tensors))
    std::erase_if(items, std::not_fn(holds_tensors));
  if (items.size() == 1 && seeds.size() != 1) seeds = {sens};
  if (!items.empty() && seeds.size() != items.size())
    py::raise("TypeError", "{} gradients were given for {} outputs", seeds.size(), items.size());
  for (std::size_t i = 0; i < items.size(); ++i) add_seeded(items[i], seeds[i], seeded);
}

}  // namespace

Seeded seed_outputs(const Value& outputs, const Value& sens) {
  Seeded seeded;
  add_seeded(outputs, sens, seeded);
  return seeded;
}

}  // namespace msc::specialize
