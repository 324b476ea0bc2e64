#include "middle/specialize/cache/standalone.h"

#include "middle/specialize/cache/attempts.h"
#include "middle/specialize/cache/entries.h"
#include "support/bug.h"

namespace msc::specialize {

ir::Module specialize_call(const Value& function, std::vector<Value> arguments, const CallOptions& options) {
  const ScopedValue in_dialect(py::interpreter.dialect, options.dialect);
  // A tensor that is passed twice is two parameters.
  for (auto value = arguments.begin(); value != arguments.end(); ++value) {
    const auto is_same = [&](const Value& earlier) { return earlier.identical(*value); };
    if (Array* tensor = as_tensor(*value); tensor && std::any_of(arguments.begin(), value, is_same))
      *value = make_like(*tensor, tensor->read());
  }
  Policy policy;
  const Value call = pack_call(function, {arguments.data(), arguments.size()});
  std::variant<Specialization, Failure> outcome =
      specialize(call, policy, {.signature = &options.signature, .arguments_only = true});
  if (const auto* failure = std::get_if<Failure>(&outcome)) raise_escape(failure->escape);
  return std::move(std::get<Specialization>(outcome).module);
}

std::vector<Value> tensors_written_by(const Value& function, std::vector<Value> arguments, const CallOptions& options) {
  const ScopedValue in_dialect(py::interpreter.dialect, options.dialect);
  Policy policy;
  std::optional<HiddenState> state;
  std::optional<py::Escape> lost;
  const auto watched = py::make<py::Native>("watched"_name, [&](const py::Args& args) {
    state.emplace();
    py::call(args[0], args.rest());
    lost = state->find();
    return Value::none();
  });
  arguments.insert(arguments.begin(), function);
  const Value call = pack_call(watched, {arguments.data(), arguments.size()});
  const std::variant<Specialization, Failure> outcome = specialize(call, policy, {.hidden_state = &state});
  const auto* made = std::get_if<Specialization>(&outcome);
  if (!made) raise_escape(std::get<Failure>(outcome).escape);
  if (lost) raise_escape(*lost, "exported");
  Binding binding;
  if (!made->guard.bind(call, binding)) bug("a guard fails for the call that it was made from");
  std::vector<Value> written;
  for (const Pattern::Root& root : made->result.roots)
    if (const Value object = binding.registers[root.host]; as_tensor(object)) written.push_back(object);
  return written;
}

}  // namespace msc::specialize
