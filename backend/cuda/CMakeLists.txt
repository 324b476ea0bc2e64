msc_layer(cuda FOLDERS emit run USES msc_code_cache msc_runtime)

# Every emitted program begins with the text of device/, in this order.
set(prelude banner.cuh machine.h gemm.h scalar.cuh team.cuh control.cuh routines.cuh factors.cuh)
list(TRANSFORM prelude PREPEND device/)
msc_embed_text(cuda "${prelude}" prelude.h kPrelude)
msc_embed_text(cuda "device/banner.cuh;device/machine.h;device/steer.cuh" steer.h kSteerSource)

# Only run/ needs NVIDIA's headers. without_headers.cpp takes the place of the sources that lack theirs.
include(${CMAKE_SOURCE_DIR}/cmake/CudaHeaders.cmake)
target_link_libraries(msc_cuda PRIVATE cuda_headers)
file(GLOB sources_TOOLKIT run/*.cpp)
set(sources_CUDNN run/dnn.cpp)
set(sources_NCCL run/collectives.cpp)
foreach(part IN ITEMS TOOLKIT CUDNN NCCL)
  if(NOT MSC_HAS_${part})
    set_source_files_properties(${sources_${part}} PROPERTIES HEADER_FILE_ONLY ON)
  endif()
  set_property(SOURCE without_headers.cpp APPEND PROPERTY COMPILE_DEFINITIONS MSC_HAS_${part}=$<BOOL:${MSC_HAS_${part}}>)
endforeach()
