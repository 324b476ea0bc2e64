// Making and running a frame, and the limit on how many may run.
#include "frontend/evaluator/tree.h"

namespace msc::py {
namespace {

// The library runs several frames for one of the user's.
constexpr std::int64_t kLibraryFramesPerUserFrame = 16;

std::size_t slot_count(const Frame& frame) { return frame.code->body->slot_names.size(); }

}  // namespace

Frame::Frame(Code& code)
    : Object(Kind::Frame, nullptr),
      code(&code),
      at(code.node),
      storage_(std::make_unique<Value[]>(body_of(code).slot_names.size())) {
  slots = storage_.get();
}

Ref<Object> Frame::blank() const {
  const Ref<Frame> copy = make<Frame>(*code);
  copy->sink = sink;
  return copy;
}

void Frame::save(Contents& contents) const { contents.fields.assign(slots, slots + slot_count(*this)); }

void Frame::load(Contents& contents) { std::ranges::move(contents.fields, slots); }

Name Frame::slot_name(std::size_t slot) const { return code->body->slot_names[slot]; }

void Frame::clear_variables() {
  for (std::size_t slot = kResult + 1; slot < slot_count(*this); ++slot) clear(static_cast<int>(slot));
}

Flow Frame::run() try {
  const Flow flow = code->is_generator ? run_generator() : code->body->statements->run(*this);
  if (flow == Flow::Next) store(kResult, Value::none());
  if (staging && flow != Flow::Yield) clear_variables();
  return Flow::Return;
} catch (const std::bad_alloc&) {
  raise_message("MemoryError", "");  // While the frame still knows its line.
}

Flow Frame::run_generator() {
  if (staging) resumed_depth = staging->depth();
  try {
    return code->body->statements->run(*this);
  } catch (const Suspension&) {
    return Flow::Yield;
  }
}

void Activation::check_limits(const Frame& frame) const {
  check_native_stack();
  const std::int64_t limit =
      interpreter.recursion_limit * (frame.code->source->is_library ? kLibraryFramesPerUserFrame : 1);
  if (depth_ >= limit) raise("RecursionError", "maximum recursion depth exceeded");
}

std::vector<std::pair<Name, Value>> current_locals() {
  std::vector<std::pair<Name, Value>> locals;
  if (!interpreter.frame) return locals;
  const Frame& frame = *interpreter.frame;
  for (std::size_t slot = 0; slot < slot_count(frame); ++slot) {
    const Value& held = frame.slots[slot];
    const Value& value = held.is(Kind::Cell) ? held.as<Cell>()->get() : held;
    if (frame.slot_name(slot) && value.is_bound()) locals.emplace_back(frame.slot_name(slot), value);
  }
  if (locals.empty() && frame.code->name == "<module>"_name) {
    for (const auto& [name, cell] : frame.code->module->all()) {
      if (cell->get().is_bound()) locals.emplace_back(name, cell->get());
    }
  }
  return locals;
}

}  // namespace msc::py
