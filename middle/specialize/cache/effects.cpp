#include "middle/specialize/cache/effects.h"

#include "frontend/objects/interpreter.h"
#include "middle/specialize/trace/environment.h"

namespace msc::specialize {
namespace {

std::int64_t next_id() {
  static std::int64_t ids = 0;
  return ++ids;
}

std::unordered_map<std::int64_t, HostFunction::Body>& host_functions() {
  static auto& functions = *new std::unordered_map<std::int64_t, HostFunction::Body>;
  return functions;
}

std::string formatted(const std::string& format, std::span<const ir::Tensor> operands) {
  std::vector<Value> values;
  for (const ir::Tensor& operand : operands) {
    const DataRef data = tracing::data_of(operand);
    values.push_back(operand.rank() == 0 ? to_number(data)
                                         : Value(py::make<Array>(tracing::environment->library.tensor_class(), data)));
  }
  const Value method = py::get_attribute(py::make_str(format), "format"_name);
  return py::text_of(py::call(method, py::Args{values.data(), values.size()}));
}

// The exception's outer places are those of the call that was specialized. This call's replace them.
[[noreturn]] void raise_again(const Ref<py::Exception>& exception, std::size_t host_depth) {
  std::vector<py::Place>& places = exception->places;
  places.resize(places.size() - std::min(places.size(), host_depth));
  extend(places, py::current_places());
  throw py::Error{exception};
}

}  // namespace

std::int64_t Effects::add(Site site) {
  site.id = next_id();
  return sites_.emplace_back(std::move(site)).id;
}

const Effects::Site* Effects::find(std::int64_t id) const {
  const auto found = std::ranges::lower_bound(sites_, id, {}, &Site::id);
  return found != sites_.end() && found->id == id ? &*found : nullptr;
}

std::vector<ir::Tensor> EffectHost::perform(Opcode code, const ir::Attributes& attributes, const ir::Location* location,
                                            std::span<const ir::Tensor> operands) {
  if (code == Opcode::Poll) return {ir::Tensor::of_int(DType::Bool, take_interrupt() ? 1 : 0)};
  if (code == Opcode::HostCall) {
    const auto found = host_functions().find(attributes.site());
    if (found == host_functions().end())
      throw ir::OpError{"RuntimeError", "this IR calls back into a program that is not running", location};
    log.has_called = log.has_called || attributes.name.empty();  // One that has a name only computes.
    return found->second(operands);
  }
  if (code == Opcode::Print) {
    ++log.prints;
    if (py::skips_print()) return {};
  } else {
    log.has_raised = true;
    log.has_mispredicted = attributes.purpose == ir::Purpose::Assumption;
  }
  const bool has_site = attributes.has_site();
  const std::size_t shown = has_site ? std::min<std::size_t>(attributes.shown(), operands.size()) : operands.size();
  if (const Effects::Site* site = has_site && effects_ ? effects_->find(attributes.site()) : nullptr) {
    const Value value = materialize(site->pattern, operands.subspan(shown), registers_);
    log.has_kept_writes = site->keeps_writes;
    if (code != Opcode::Print) raise_again(value.as<py::Exception>(), site->host_depth);
    try {
      const ScopedValue in_dialect(py::interpreter.dialect, site->dialect);
      perform_call(value);
    } catch (const py::Error& error) {
      if (!error.is("KeyboardInterrupt")) throw;
      interrupt_flag = 1;  // The program takes it at its next poll, where it can keep what it has written.
    }
    return {};
  }
  std::string text = formatted(attributes.text, operands.first(shown));
  if (code != Opcode::Print) throw ir::OpError{attributes.name, std::move(text), location};
  py::call(py::builtins_module().get("print"_name), {py::make_str(std::move(text))});
  return {};
}

HostFunction::HostFunction(Body body) : id(next_id()) { host_functions().emplace(id, std::move(body)); }

HostFunction::~HostFunction() { host_functions().extract(id); }

std::vector<ir::Tensor> run_program(ir::Program& program, std::span<ir::Tensor> arguments, ir::Host& host) {
  std::vector<ir::Tensor> results;
  try {
    program.run(arguments, results, host);
  } catch (const ir::OpError& error) {
    tracing::raise(error);
  }
  return results;
}

std::unique_ptr<ir::Program> compile_module(ir::Executor& executor, ir::Module module) {
  try {
    return executor.compile(std::move(module));
  } catch (const ir::OpError& error) {
    tracing::raise(error);
  }
}

ir::Host& standalone_host() {
  static EffectHost host;
  return host;
}

}  // namespace msc::specialize
