#include "frontend/evaluator/generator.h"

namespace msc::py {
namespace {

[[noreturn]] void raise_escaped_stop(const Error& stop) {
  const Ref<Exception> error =
      to_exception(call(exception_class("RuntimeError"), {make_str("generator raised StopIteration")}));
  error->set("__cause__"_name, stop.exception);
  error->set("__context__"_name, stop.exception);
  error->set("__suppress_context__"_name, Value::boolean(true));
  raise(error);
}

Generator& self_of(const Args& args, std::string_view method, std::size_t least, std::size_t most) {
  auto* self = args.size() > 0 ? args[0].as<Generator>() : nullptr;
  if (!self) raise("TypeError", "descriptor '{}' requires a 'generator' object", method);
  args.rest().expect(method, least, most);
  return *self;
}

Value yielded(Generator::Step step) {
  if (!step.finished) return std::move(step.value);
  const Value stop = exception_class("StopIteration");
  raise(to_exception(step.value.is_none() ? call(stop) : call(stop, {step.value})));
}

}  // namespace

Value stop_value(const Error& stop) {
  const Value value = find_attribute(stop.exception, "value"_name);
  return value.is_bound() ? value : Value::none();
}

Generator::Generator(Value function, Value frame) : WithFields(types.generator, Kind::Generator) {
  std::swap(fields_[kFunction], function);
  std::swap(fields_[kFrame], frame);
}

// Dropping a generator runs the `finally` and `with` blocks that it waits in.
Generator::~Generator() {
  const Frame* frame = fields_[kFrame].as<Frame>();
  if (!frame || born != 0 || interpreter.clock.epoch != 0 || !interpreter.frame || !frame->code->body->guards_a_yield)
    return;
  try {
    close();
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): there is no caller to raise it in
  }
}

Frame* Generator::waiting_frame() const {
  if (born < interpreter.clock.start) escape("a generator made outside the compiled function is advanced");
  if (is_running_) {
    require_host("a generator is advanced inside a loop over it");
    raise("ValueError", "generator already executing");
  }
  const Value& value = field(kFrame);
  auto* frame = value.as<Frame>();
  if (value.is_bool() && !staging)
    raise("NotImplementedError", "a generator that a compiled function has left cannot go on");
  if (value.is_bool() || value.is_symbolic() || (frame && frame->slots[frame->code->body->resume_slot].is_symbolic())) {
    escape("how far a generator has run depends on a run-time condition");
  }
  return frame;
}

Value Generator::run(Frame& frame) {
  const ScopedValue running(is_running_, true);
  const Activation activation(frame);
  // A consumer that leaves a pushed generator leaves no frame to resume.
  set_field(kFrame, frame.sink ? Value::boolean(true) : Value::none());
  if (staging) return staging->call(function(), frame);
  frame.run();
  return std::move(frame.slots[Frame::kResult]);
}

Generator::Step Generator::resume(const Value& input, bool throws) {
  const Ref<Frame> frame = waiting_frame();
  if (!frame || !is_resuming(*frame)) {
    if (throws) {
      set_field(kFrame, Value::none());
      raise(to_exception(input));
    }
    if (!frame) return {Value::none(), true};
    if (!input.is_none()) raise("TypeError", "can't send non-None value to a just-started generator");
  }
  frame->store(Frame::kResult, input);
  frame->resumed_to_throw = throws;
  try {
    Value value = run(*frame);
    const bool finished = !is_resuming(*frame);
    if (!finished) set_field(kFrame, frame);
    return {std::move(value), finished};
  } catch (const Error& error) {
    if (error.is("StopIteration")) raise_escaped_stop(error);
    throw;
  }
}

Value Generator::next() {
  Step step = resume(Value::none(), false);
  return step.finished ? Value() : std::move(step.value);
}

void Generator::close() {
  const Frame* frame = waiting_frame();
  if (!frame) return;
  const Body& body = *frame->code->body;
  if (!is_resuming(*frame) || !body.guards_a_yield) return set_field(kFrame, Value::none());
  require_host("a generator is closed inside a `try` or `with`");
  try {
    if (resume(call(exception_class("GeneratorExit")), true).finished) return;
  } catch (const Error& error) {
    if (error.is("GeneratorExit")) return;
    throw;
  }
  raise("RuntimeError", "generator ignored GeneratorExit");
}

// A handler around a yield would catch what the consumer raises.
bool Generator::can_push() const {
  const Frame* frame = waiting_frame();
  return frame && !is_resuming(*frame) && !frame->code->body->guards_a_yield && !frame->code->body->delegates_for_value;
}

void Generator::push(FunctionRef<void(Value)> sink) {
  const Ref<Frame> frame = waiting_frame();
  Frame* const consumer = interpreter.frame;
  const auto consume = [&](Value item) {
    const ScopedValue back_in_consumer(interpreter.frame, consumer);
    sink(std::move(item));
  };
  const FunctionRef<void(Value)> callback = consume;
  const ScopedValue pushing(frame->sink, &callback);
  run(*frame);
  set_field(kFrame, Value::none());
}

void define_generator_methods() {
  Class& cls = *types.generator;
  cls.method("__next__",
             [](const Args& args) { return yielded(self_of(args, "__next__", 0, 0).resume(Value::none(), false)); });
  cls.method("send", [](const Args& args) {
    Generator& self = self_of(args, "send", 1, 1);
    return yielded(self.resume(args[1], false));
  });
  cls.method("throw", [](const Args& args) {
    Generator& self = self_of(args, "throw", 1, 3);
    Value exception = args[1];
    if (args.size() > 2 && !args[2].is_none())
      exception = args[2].is(Kind::Exception) ? args[2] : call(args[1], {args[2]});
    return yielded(self.resume(to_exception(exception), true));
  });
  cls.method("close", [](const Args& args) {
    self_of(args, "close", 0, 0).close();
    return Value::none();
  });
  cls.method("__repr__", [](const Args& args) {
    const Generator& self = self_of(args, "__repr__", 0, 0);
    return make_str(fmt::format("<generator object {} at {}>", self.function().code->qualified_name->text(),
                                static_cast<const void*>(&self)));
  });
  cls.getter("__name__", [](const Value& self) { return Value(self.as<Generator>()->function().code->name); });
  cls.getter("__qualname__",
             [](const Value& self) { return Value(self.as<Generator>()->function().code->qualified_name); });
  cls.getter("gi_running", [](const Value& self) { return Value::boolean(self.as<Generator>()->is_running()); });
}

}  // namespace msc::py
