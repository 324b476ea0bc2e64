#include "backend/runtime/isa.h"

#include <cstdlib>
#include <string_view>

namespace msc::runtime {
namespace {

Isa detect() {
  const char* variable = std::getenv("MSC_ISA");
  const std::string_view limit = variable ? variable : "";
  if (limit == "sse2" || !__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return Isa::Sse2;
  if (limit == "avx2" || !__builtin_cpu_supports("avx512vl") || !__builtin_cpu_supports("avx512bw") ||
      !__builtin_cpu_supports("avx512dq"))
    return Isa::Avx2;
  return Isa::Avx512;
}

Isa& chosen() {
  static Isa isa = detect();
  return isa;
}

}  // namespace

Isa host_isa() { return chosen(); }

void set_isa(Isa isa) { chosen() = isa; }

}  // namespace msc::runtime
