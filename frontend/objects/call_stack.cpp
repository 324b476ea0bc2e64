// The chain of running frames, and the native stack beneath it.
#include <pthread.h>

#include "frontend/objects/frame.h"
#include "frontend/objects/interpreter.h"
#include "support/stack_limit.h"

namespace msc::py {
namespace {

// Kept free for the deepest expression, and for the natives that it calls.
constexpr std::size_t kStackReserve = std::size_t{64} << 20;

const void* find_stack_limit() {
  pthread_attr_t attributes;
  void* lowest = nullptr;
  std::size_t size = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return nullptr;
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  return static_cast<const char*>(lowest) + std::min(size / 3, kStackReserve);
}

}  // namespace

void check_native_stack() {
  if (__builtin_frame_address(0) >= stack_limit) return;
  if (stack_limit == kUnknownStackLimit) stack_limit = find_stack_limit();
  if (__builtin_frame_address(0) < stack_limit) raise("RecursionError", "maximum recursion depth exceeded");
}

std::vector<Place> current_places() {
  std::vector<Place> places;
  for (const Frame* frame = interpreter.frame; frame; frame = frame->caller) places.push_back(frame->place());
  return places;
}

Module& current_module() { return interpreter.frame ? *interpreter.frame->code->module : builtins_module(); }

}  // namespace msc::py
