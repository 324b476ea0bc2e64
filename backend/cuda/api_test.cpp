// The stand-in for the device shares api.h, so only this can find a mistake in it.
#include "backend/cuda/api.h"

#include <doctest/doctest.h>

#include <type_traits>

#if __has_include(<cuda.h>) && __has_include(<nvrtc.h>)
#include <cuda.h>
#include <nvrtc.h>

namespace msc::cuda::api {
namespace {

template <class T>
using EnumAsInt = std::conditional_t<std::is_enum_v<T> && sizeof(T) == sizeof(int), int, T>;

template <class R, class... Parameters>
auto with_ints(R (*)(Parameters...)) -> EnumAsInt<R> (*)(EnumAsInt<Parameters>...);

TEST_CASE("the prototypes are the toolkit's"){
#define MSC_COMPARE(name, parameters) CHECK(std::is_same_v<decltype(with_ints(&::name)), Result(*) parameters>);
    MSC_DRIVER_CALLS(MSC_COMPARE) MSC_NVRTC_CALLS(MSC_COMPARE)}

TEST_CASE("the constants are the toolkit's") {
  const std::pair<int, int> pairs[] = {
      {kSuccess, CUDA_SUCCESS},
      {kSuccess, NVRTC_SUCCESS},
      {kInvalidValue, CUDA_ERROR_INVALID_VALUE},
      {kOutOfMemory, CUDA_ERROR_OUT_OF_MEMORY},
      {kNoDevice, CUDA_ERROR_NO_DEVICE},
      {kNotReady, CUDA_ERROR_NOT_READY},
      {kIllegalAddress, CUDA_ERROR_ILLEGAL_ADDRESS},
      {kCooperativeLaunchTooLarge, CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE},
      {kMultiprocessorCount, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT},
      {kCapabilityMajor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR},
      {kCapabilityMinor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR},
      {kCooperativeLaunch, CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH},
      {kMapToDevice, CU_MEMHOSTALLOC_DEVICEMAP},
  };
  for (const auto& pair : pairs) CHECK(pair.first == pair.second);
}

}  // namespace
}  // namespace msc::cuda::api
#else
TEST_CASE("the prototypes are the toolkit's (no CUDA toolkit is installed)" * doctest::skip()) {}
#endif
