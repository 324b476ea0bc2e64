msc_layer(cuda USES msc_code_cache msc_runtime ${CMAKE_DL_LIBS})

# Every emitted program begins with the text of device/, in this order.
set(prelude banner.cuh machine.h gemm.h scalar.cuh team.cuh control.cuh routines.cuh factors.cuh)
list(TRANSFORM prelude PREPEND device/)
msc_embed_text(cuda "${prelude}" prelude.h kPrelude)
msc_embed_text(cuda "device/banner.cuh;device/machine.h;device/steer.cuh" steer.h kSteerSource)

find_path(CUDA_HEADERS nvrtc.h HINTS $ENV{CUDA_HOME}/include /usr/local/cuda/include)
if(CUDA_HEADERS)
  target_include_directories(cuda_test SYSTEM PRIVATE ${CUDA_HEADERS})
endif()
