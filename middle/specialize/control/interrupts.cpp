// Ctrl-C in compiled loops and recursions.
//
// A back end polls by itself, and abandons the call. That is right only if the call has written nothing and no handler
// waits. Otherwise the program polls, in every loop, and the back end leaves it to that:
//
//   loop (%count) { test ...; %pending = poll; if %pending {} { raise @KeyboardInterrupt %count }; ... }
#include "middle/specialize/transform/scope.h"

namespace msc::specialize {

void Specializer::poll_interrupt() {
  if (options_.arguments_only) return;
  if (!policy.polls) {
    const Savepoint start = savepoint();
    TransformScope::write_back_all();
    policy.polls = interrupt_handlers_ > 0 || !host_writes().empty();
    roll_back(start);
    commit(start);
    if (policy.polls) throw Restart{};
    return;
  }
  // No exception can pass from under vjp, vmap or a `bprop` to a handler outside, so the interrupt waits.
  if (interrupt_handlers_ > 0 && hidden_handlers_ > 0) return;

  const ir::Type* const flag = ir::Type::scalar(DType::Bool);
  trace.locate();
  fork(trace.function[trace.builder.append(Opcode::Poll, {}, {&flag, 1})].results[0], 2, [&](std::size_t is_pending) {
    if (!is_pending) return Exits::only(Flow::Next);
    const Ref<py::Exception> interrupt = py::call(py::exception_class("KeyboardInterrupt")).as<py::Exception>();
    interrupt->places = py::current_places();
    if (interrupt_handlers_ == 0) {
      raise_at_run_time(interrupt);
      return Exits();
    }
    interrupt->set("_can_wait"_name, Value::boolean(true));
    return Exits::only(Flow::Raise, interrupt);
  });
}

}  // namespace msc::specialize
