// Linked only into the sanitized executable. ASan ends the process on a request that the real allocator would refuse,
// and the tests of MemoryError make such requests.
#include <cstddef>
#include <new>

extern "C" void* __real__Znwm(std::size_t bytes);  // operator new

extern "C" void* __wrap__Znwm(std::size_t bytes) {
  if (bytes > std::size_t{1} << 40) throw std::bad_alloc();
  return __real__Znwm(bytes);
}
