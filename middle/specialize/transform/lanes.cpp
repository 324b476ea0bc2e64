// vmap, which gives what a loop over the lanes gives. A function that changes nothing outside itself becomes a Map, and
// so does one that only advances counters; see counters.h. For any other, such as one that draws from a NumPy generator
// or writes to its argument, the order of the lanes matters, and it is compiled as that loop.
#include <algorithm>

#include "frontend/objects/iterators.h"
#include "middle/ir/walk.h"
#include "middle/specialize/transform/counters.h"
#include "middle/specialize/transform/transforms.h"
#include "middle/specialize/transform/trees.h"
#include "middle/specialize/values/scalars.h"

namespace msc::specialize {
namespace {

using tracing::Int;
using Arrays = std::vector<Ref<Array>>;

// Only tensors can come out, a row for each lane.
void require_same_in_every_lane(const Value& tree) {
  if (as_tensor(tree)) return;
  if (const std::optional<std::vector<Value>> items = children_of(tree)) {
    std::ranges::for_each(*items, require_same_in_every_lane);
  } else if (tree.is_object() && !is_atom(*tree.object())) {
    py::escape(fmt::format("a function under vmap returns a {}", py::type_name(tree)));
  }
}

Dims with_lanes(const Int& lanes, Dims dims) {
  dims.insert(dims.begin(), lanes);
  return dims;
}

// A NumPy array's row is a view. A Tensor's may be a copy, so a write to it is written back.
Value call_lane(const Value& fn, const Arrays& inputs, const Value& lane) {
  std::vector<Value> arguments;
  std::vector<DataRef> copies(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (!tracing::is_numpy_class(inputs[i]->cls()) || inputs[i]->rank() == 1)
      copies[i] = subtensor_at(inputs[i]->read(), lane);
    arguments.push_back(copies[i] ? Value(make_like(*inputs[i], copies[i])) : py::get_item(inputs[i], lane));
  }
  Value output = call_with(fn, arguments);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (const DataRef now = copies[i] ? arguments[i].as<Array>()->read() : DataRef(); now != copies[i])
      inputs[i]->write(tracing::apply(Opcode::Scatter, {inputs[i]->read(), from_index(lane), now}));
  }
  return output;
}

void require_same_count(std::size_t tensors, std::size_t expected) {
  if (tensors != expected) py::raise("ValueError", "the lanes of vmap return different numbers of arrays");
}

Value map_on_host(const Value& fn, const Arrays& inputs, std::int64_t lanes) {
  if (lanes == 0) py::raise("ValueError", "vmap cannot map an empty axis of a function that is not compiled");
  Value first;
  std::vector<std::vector<DataRef>> columns;
  for (std::int64_t lane = 0; lane < lanes; ++lane) {
    const Value output = call_lane(fn, inputs, Value::integer(lane));
    const Arrays tensors = tensors_in(output);
    if (lane == 0) {
      first = output;
      columns.resize(tensors.size());
    }
    require_same_count(tensors.size(), columns.size());
    for (std::size_t i = 0; i < tensors.size(); ++i) columns[i].push_back(tensors[i]->read());
  }
  std::size_t next = 0;
  return map_tensors(first, [&](Array& model) {
    std::vector<DataRef>& rows = columns[next++];
    // A lane may have returned the Python number that a sum began with.
    const DType dtype = std::ranges::max(rows, {}, &Data::dtype)->dtype();
    for (DataRef& row : rows) row = cast(row, dtype);
    return make_like(model, stack_tensors(rows));
  });
}

// Writes a lane's row. A column whose rows have symbolic extents gets them from the first.
void store_row(Array& column, const DataRef& row, const Value& lane, const Int& lanes, bool has_static_rows) {
  if (row->dtype() > column.dtype() || row->rank() + 1 != column.rank())
    py::escape("the lanes of vmap return arrays of different dtypes or ranks");
  if (!has_static_rows) {
    py::staging->branch(equal(Int(lane), 0).value(), [&](bool is_first) {
      if (is_first) column.write(zeros(column.dtype(), with_lanes(lanes, dims_of(row))));
      return Flow::Next;
    });
  }
  column.write(tracing::apply(Opcode::Scatter, {column.read(), from_index(lane), cast(row, column.dtype())}));
}

// `model` is what the function has been seen to return for one lane.
Value map_in_order(const Value& fn, const Arrays& inputs, const Int& lanes, const Value& model) {
  std::vector<bool> has_static_rows;
  Value result = map_tensors(model, [&](Array& row) {
    has_static_rows.push_back(is_static(row.read()));
    Dims dims{lanes};
    for (const std::int64_t extent : row.read()->shape()) dims.emplace_back(extent == ir::kSymbolic ? 0 : extent);
    return make_like(row, zeros(row.dtype(), dims));
  });
  const Arrays columns = tensors_in(result);
  py::for_each(py::call(py::types.range, {lanes.value()}), [&](const Value& lane) {
    const Value output = unify_scalars(call_lane(fn, inputs, lane));
    require_same_in_every_lane(output);
    const Arrays rows = tensors_in(output);
    require_same_count(rows.size(), columns.size());
    for (std::size_t i = 0; i < rows.size(); ++i)
      store_row(*columns[i], rows[i]->read(), lane, lanes, has_static_rows[i]);
  });
  return result;
}

// One run of the function, on a lane of each input and of each counter. It leaves the heap as it was.
class TracedLane {
 public:
  TracedLane(const Value& fn, const Arrays& inputs, const Int& lanes, Arrays counters)
      : lanes_(lanes), counters_(std::move(counters)) {
    std::vector<DataRef> origins;
    for (const Ref<Array>& counter : counters_)
      origins.push_back(zeros(counter->dtype(), with_lanes(lanes, counter->dims())));
    TransformScope scope(TransformScope::Kind::Map);
    const Value returned = scope.run([&] {
      std::vector<Value> arguments;
      for (const Ref<Array>& input : inputs) arguments.push_back(scope.add_input(*input));
      for (std::size_t i = 0; i < origins.size(); ++i) counters_[i]->write(scope.add_argument(origins[i]));
      return call_with(fn, arguments);
    });
    require_same_in_every_lane(returned);
    output = map_tensors(returned, [](Array& array) { return make_like(array, array.read()); });
    changed_ = scope.changed();
    ir::Values yields = values_in(output);
    extend(yields, values_of(counters_));
    region_ = scope.discard(std::move(yields));
    operands_ = scope.operands;
  }

  // What it has changed, if all of that may be counters.
  Arrays likely_counters(const Arrays& inputs) const {
    Arrays arrays;
    for (const Ref<Object>& object : changed_) {
      Array* array = as_tensor(object);
      const auto is_in_it = [&](const Ref<Array>& input) { return &input->root() == array; };
      const bool may_count = array && std::ranges::none_of(inputs, is_in_it) && !array->base() &&
                             !tracing::is_weight_class(array->cls()) && ir::is_integer(array->dtype()) &&
                             is_static(array->read());
      if (!may_count) return {};
      arrays.emplace_back(array);
    }
    return arrays;
  }

  // Appends the Map, unless the lanes have to run in order.
  std::optional<Value> try_batch() && {
    const auto is_counter = [&](const Ref<Object>& object) {
      return std::ranges::count(counters_, object.get(), &Ref<Array>::get) > 0;
    };
    if (!std::ranges::all_of(changed_, is_counter) || (!counters_.empty() && !place_counters())) return std::nullopt;
    region_.yields.resize(region_.yields.size() - counters_.size());
    return with_values(output, append_map(std::move(region_)));
  }

  Value output;

 private:
  // Gives each lane its start, and each counter its end.
  bool place_counters() {
    std::optional<ir::Region> slice = counting_slice(region_, counters_.size());
    if (!slice) return false;
    Trace& trace = *Trace::current();
    const ir::Values all_steps = append_map(std::move(*slice));
    const ir::Attributes along_lanes{.ints = {0}};
    for (std::size_t i = 0; i < counters_.size(); ++i) {
      const DataRef steps = trace.data_of(all_steps[i], /*is_inactive=*/true), start = counters_[i]->read();
      const DataRef before = tracing::apply(Opcode::Sub, {tracing::apply(Opcode::CumSum, {steps}, along_lanes), steps});
      std::span(operands_).last(counters_.size())[i] =
          trace.value_of(*tracing::apply_broadcasting(Opcode::Add, {before, start}));
      const DataRef total = reshape(tracing::apply(Opcode::Sum, {steps}, along_lanes), dims_of(start));
      counters_[i]->write(tracing::apply(Opcode::Add, {start, total}));
    }
    return true;
  }

  ir::Values append_map(ir::Region region) const {
    Trace& trace = *Trace::current();
    ir::Values operands{trace.value_of(*lanes_.data())};
    extend(operands, operands_);
    std::vector<const ir::Type*> types;
    for (const ir::Type* lane : ir::types_of(trace.function, region.yields)) {
      ir::Extents shape{lanes_.is_known() ? lanes_.known() : ir::kSymbolic};
      for (const std::int64_t extent : lane->shape) shape.push_back(extent);
      types.push_back(ir::Type::tensor(lane->dtype, shape));
    }
    ir::Values results = append_transform(Opcode::Map, operands, types, {}, std::move(region));
    for (const ValueId result : results)
      if (!lanes_.is_known()) trace.builder.assume_dim(result, 0, operands[0]);
    return results;
  }

  Int lanes_;
  Arrays counters_;
  std::vector<Ref<Object>> changed_;
  ir::Region region_;
  ir::Values operands_;
};

}  // namespace

Value vmap(const Value& fn, const Value& arguments) {
  const Arrays inputs = tensors_in(arguments);
  if (inputs.empty() || std::ranges::any_of(inputs, [](const Ref<Array>& x) { return x->rank() == 0; }))
    py::raise("ValueError", "vmap needs tensors of rank 1 or more");
  const Int lanes = inputs[0]->dims()[0];
  if (!py::staging) return map_on_host(fn, inputs, lanes.known());

  TracedLane lane(fn, inputs, lanes, {});
  const Value model = lane.output;
  if (Arrays counters = lane.likely_counters(inputs); !counters.empty())
    lane = {fn, inputs, lanes, std::move(counters)};
  if (std::optional<Value> batched = std::move(lane).try_batch()) return std::move(*batched);
  return map_in_order(fn, inputs, lanes, model);
}

}  // namespace msc::specialize
