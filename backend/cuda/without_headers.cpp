// Takes the place of the sources in run/ whose headers the build did not find, and tells the user what to do about it.
#include "backend/cuda/cuda.h"
#include "backend/cuda/environment.h"
#include "support/bug.h"

#if MSC_HAS_TOOLKIT
#include "backend/cuda/run/memory.h"
#include "backend/cuda/run/vendor.h"
#endif

namespace msc::cuda {

[[maybe_unused]] static std::string built_without(const std::string& part) {
  return "this msc was built without the headers of " + part +
         "; build it again with 'scripts/build --cuda', or give pip '--config-settings "
         "cmake.define.MSC_FETCH_CUDA_HEADERS=ON'";
}

#if !MSC_HAS_TOOLKIT
std::optional<std::string> why_unavailable() { return built_without("the CUDA Toolkit (12.4 to 13)"); }
bool accepts_convolution(const Options&, std::int64_t multiply_adds) { return multiply_adds >= large_product(); }
std::string describe_device() { bug("there is no GPU to describe"); }
std::unique_ptr<ir::Program> compile(const ir::Module&, const Options&) { bug("there is no GPU to compile for"); }
ir::DeviceCollectives collectives(const Options&) {
  return {.holds = [](const ir::Tensor&) { return false; }};
}
#endif

#if MSC_HAS_TOOLKIT && !MSC_HAS_CUDNN
const Library& open_dnn() { throw unavailable(built_without("cuDNN 9")); }
void convolve(const Convolution&, ir::DType, bool, Address, CUstream) { open_dnn(); }
#endif

#if MSC_HAS_TOOLKIT && !MSC_HAS_NCCL
const Library& open_nccl() { throw unavailable(built_without("NCCL 2")); }
ir::DeviceCollectives collectives(const Options& options) {
  return {.holds = is_on_device, .make_id = [options](bool) {
            has_nccl(options);  // For its note.
            return std::nullopt;
          }};
}
#endif

}  // namespace msc::cuda
