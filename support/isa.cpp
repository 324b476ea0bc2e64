#include "support/isa.h"

#include <cpuid.h>

#include <cstdlib>
#include <string_view>

namespace msc {
namespace {

// Code for x86-64-v3 uses all of these, and a virtual machine may offer AVX2 without some of them.
bool has_level_3() {
  const auto has = [](unsigned leaf, unsigned wanted) {
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    return __get_cpuid(leaf, &eax, &ebx, &ecx, &edx) != 0 && (ecx & wanted) == wanted;
  };
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("bmi2") && has(1, bit_F16C | bit_MOVBE | bit_POPCNT) && has(0x80000001, bit_LZCNT);
}

Isa detect() {
  const char* variable = std::getenv("MSC_ISA");
  const std::string_view limit = variable ? variable : "";
  if (limit == "sse2" || !has_level_3()) return Isa::Sse2;
  if (limit == "avx2" || !__builtin_cpu_supports("avx512vl") || !__builtin_cpu_supports("avx512bw") ||
      !__builtin_cpu_supports("avx512dq") || !__builtin_cpu_supports("avx512cd"))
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

}  // namespace msc
