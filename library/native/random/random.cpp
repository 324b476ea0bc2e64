#include "library/native/random/random.h"

#include <algorithm>
#include <random>

#include "frontend/builtins/natives.h"
#include "library/native/arrays/extents.h"
#include "library/native/arrays/promotion.h"
#include "library/native/random/natives.h"
#include "middle/ops/draw.h"
#include "middle/ops/primitive.h"

namespace msc::random {
namespace {

using py::operator""_name;
using tracing::Array;
using tracing::DataRef;
using tracing::Dims;
using tracing::Trace;

// A generator's state is an array of this class. So the specializer makes it an operand, carries it through loops and
// branches, and writes it back, as it does any other.
py::Class* state_class() {
  static py::Class* const cls = py::Class::create("State"_name, {tracing::array_class()});
  return cls;
}

Generator generator_argument(const Value& name) {
  const std::optional<Generator> generator = generator_named(py::text_of(name));
  if (!generator) py::raise("ValueError", "there is no generator {}", py::text_of(name));
  return *generator;
}

Value make_state(const py::Args& args) {
  const std::int64_t length = state_length(generator_argument(args[0]));
  return py::make<Array>(state_class(), tracing::data_of(Tensor::zeros(DType::U64, {&length, 1})));
}

// Seeded from the operating system, once. Generators that are given no seed take theirs from it, also in compiled code.
Value make_entropy_source(const py::Args& /*args*/) {
  py::require_host("it asks the operating system for a seed");
  const std::int64_t length = state_length(Generator::Philox);
  Tensor state = Tensor::uninitialized(DType::U64, {&length, 1});
  std::array<std::uint64_t, 12> key{};
  std::random_device device;
  std::ranges::generate(key, std::ref(device));
  Stream(state.mutable_data<std::uint64_t>(), Generator::Philox, /*is_legacy=*/false).seed(key);
  return py::make_tuple({py::make<Array>(state_class(), tracing::data_of(std::move(state))), py::make_str("Philox"),
                         Value::boolean(false)});
}

// Draws now. The state changes in place, unless a copy of the generator or a journal shares it.
void advance(const Method& method, Array& state, const Request& request) {
  const tracing::Data& before = *state.read();
  state.modify(before, [&](DataRef& data) {
    if (data->is_shared() || data->peek().is_shared()) {
      Tensor own = data->peek();
      own.mutable_data();
      data = tracing::data_of(std::move(own));
    }
    method.fill(static_cast<std::uint64_t*>(data->peek().storage()->on_host()), request);
    return data;
  });
}

// One float64 or int64 from plain numbers, in host code. It makes no tensor.
std::optional<Value> try_number(const Method& method, Array& state, const py::Args& given) {
  const Distribution& distribution = *method.distribution;
  const bool is_real = distribution.dtype == DType::F64, takes_reals = distribution.parameter_dtype == DType::F64;
  if (py::staging || distribution.takes_table || (!is_real && distribution.dtype != DType::I64)) return std::nullopt;
  std::array<double, Request::kMostParameters> reals{};
  std::array<std::int64_t, Request::kMostParameters> integers{};
  double real = 0;
  std::int64_t integer = 0;
  Request request{is_real ? static_cast<void*>(&real) : &integer, 1, 1};
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (takes_reals ? !given[i].is_number() : !given[i].is_int()) return std::nullopt;
    request.parameters[i] = {
        takes_reals ? static_cast<void*>(&(reals[i] = py::to_float(given[i]))) : &(integers[i] = given[i].as_int()), 1};
  }
  advance(method, state, request);
  return is_real ? Value::real(real) : Value::integer(integer);
}

struct Draw {
  Method method;
  Array& state;
  std::vector<DataRef> parameters;
  Dims dims;

  DataRef append() const {
    Trace& trace = *Trace::current();
    ir::Values operands{trace.value_of(*state.read())};
    for (const DataRef& operand : with_dims(parameters, dims)) operands.push_back(trace.value_of(*operand));
    const ir::Attributes attributes = ir::draw_attributes(method);
    const std::array types = ir::infer_draw(trace.function, operands, attributes);
    trace.locate();
    const ir::Values results =
        trace.function[trace.builder.append(ir::Opcode::Draw, operands, types, attributes)].results;
    state.write(trace.data_of(results[0], /*is_inactive=*/true));
    return trace.data_of(results[1], /*is_inactive=*/parameters.empty() || !is_continuous());
  }

  DataRef compute() const {
    std::array<Tensor, Request::kMostParameters> tensors;
    for (std::size_t i = 0; i < parameters.size(); ++i)
      tensors[i] = is_continuous() ? parameters[i]->tensor() : parameters[i]->peek();
    ir::Extents shape;
    for (const tracing::Int& extent : dims) shape.push_back(extent.known());
    Tensor values = Tensor::uninitialized(method.distribution->dtype, shape);
    advance(method, state, ir::request_for(std::span(tensors).first(parameters.size()), values));
    return tracing::data_of(std::move(values));
  }

  bool is_continuous() const { return ir::is_float(method.distribution->dtype); }
};

// Converts the parameters, and gives all but a table one shape: `size`, or else their own.
void add_parameters(Draw& draw, const Value& size, const py::Args& given) {
  const Distribution& distribution = *draw.method.distribution;
  for (const Value& parameter : given)
    draw.parameters.push_back(arrays::data_from(parameter, arrays::Family::NumPy, distribution.parameter_dtype));
  const std::span spread = std::span(draw.parameters).subspan(distribution.takes_table ? 1 : 0);
  if (size.is_none()) {
    for (const DataRef& parameter : spread)
      if (parameter->rank() > 0) draw.dims = broadcast_dims(draw.dims, dims_of(parameter));
  } else {
    draw.dims = arrays::dims_from(size);
    tracing::require_rank(draw.dims.size());
    for (const tracing::Int& extent : draw.dims)
      tracing::require(less(-1, extent).value(), "ValueError", "negative dimensions are not allowed");
  }
  for (DataRef& parameter : spread)
    if (parameter->rank() > 0) parameter = broadcast(parameter, draw.dims);
}

// (stream, distribution, size, parameter...)
Value draw(const py::Args& args) {
  const auto* stream = args[0].as<py::Tuple>();
  Array* state = stream && stream->items().size() == 3 ? stream->items()[0].as<Array>() : nullptr;
  const Distribution* distribution = distribution_named(py::text_of(args[1]));
  if (!state || !distribution) py::raise("TypeError", "expected a stream and the name of a distribution");
  Draw draw{{distribution, generator_argument(stream->items()[1]), py::is_true(stream->items()[2])}, *state};
  if (state->dtype() != DType::U64 || ir::count_of(state->read()->shape()) != state_length(draw.method.generator))
    py::raise("ValueError", "the state has the wrong length");
  const py::Args parameters = args.rest(3);
  parameters.expect(distribution->name, distribution->parameter_count, distribution->parameter_count);
  if (args[2].is_none()) {
    if (std::optional<Value> number = try_number(draw.method, *state, parameters)) return std::move(*number);
  }
  add_parameters(draw, args[2], parameters);
  try {
    const DataRef values = py::staging ? draw.append() : draw.compute();
    return args[2].is_none() && draw.dims.empty() ? to_number(values)
                                                  : arrays::make_array(arrays::Family::NumPy, values);
  } catch (const ir::OpError& error) {
    tracing::raise(error);
  }
}

}  // namespace

void define_natives(py::Module& module) {
  state_class()->method("copy", [](const py::Args& args) -> Value {
    args.expect("copy", 1, 1);
    return py::make<Array>(state_class(), arrays::array_argument(args[0], "copy").read());
  });
  module.set("State", state_class());
  builtins::define(module, "random_weights", 8, 8, random_weights);
  builtins::define(module, "state", 1, 1, make_state);
  builtins::define(module, "entropy_source", 0, 0, make_entropy_source);
  builtins::define(module, "draw", 3, 3 + Request::kMostParameters, draw);
}

}  // namespace msc::random
