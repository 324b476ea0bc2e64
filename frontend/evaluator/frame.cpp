// Frames, the chain of running ones, and the limits on its length.
#include <pthread.h>

#include "frontend/evaluator/tree.h"

namespace msc::py {
namespace {

// The library runs several frames for one of the user's.
constexpr std::int64_t kLibraryFramesPerUserFrame = 16;
// Kept free for the deepest expression, and for the natives that it calls.
constexpr std::size_t kStackReserve = std::size_t{64} << 20;

std::size_t slot_count(const Frame& frame) { return frame.code->body->slot_names.size(); }

const void* find_stack_limit() {
  pthread_attr_t attributes;
  void* lowest = nullptr;
  std::size_t size = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return nullptr;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  return static_cast<const char*>(lowest) + std::min(size / 3, kStackReserve);
}

[[noreturn]] void raise_too_deep() { raise("RecursionError", "maximum recursion depth exceeded"); }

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

void check_native_stack() {
  if (__builtin_frame_address(0) >= stack_limit) return;
  if (stack_limit == kUnknownStackLimit) stack_limit = find_stack_limit();
  if (__builtin_frame_address(0) < stack_limit) raise_too_deep();
}

void Activation::check_limits(const Frame& frame) {
  check_native_stack();
  const bool in_library = frame.code->source->is_library;
  if (in_library ? library_ >= kLibraryFramesPerUserFrame * recursion_limit : user_ >= recursion_limit)
    raise_too_deep();
}

std::vector<Place> current_places() {
  std::vector<Place> places;
  for (const Frame* frame = current_frame; frame; frame = frame->caller) places.push_back(frame->place());
  return places;
}

Module& current_module() { return current_frame ? *current_frame->code->module : builtins_module(); }

std::vector<std::pair<Name, Value>> current_locals() {
  std::vector<std::pair<Name, Value>> locals;
  if (!current_frame) return locals;
  const Frame& frame = *current_frame;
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
