msc_layer(cuda USES msc_runtime ${CMAKE_DL_LIBS})

# Every emitted program begins with the text of device/, in this order.
set(prelude "")
foreach(part machine.h scalar.cuh team.cuh control.cuh routines.cuh)
  file(READ device/${part} text)
  string(APPEND prelude "\n${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS device/${part})
endforeach()
configure_file(prelude.h.in prelude.h @ONLY)
target_include_directories(msc_cuda PRIVATE ${CMAKE_BINARY_DIR})

find_path(CUDA_HEADERS nvrtc.h HINTS $ENV{CUDA_HOME}/include /usr/local/cuda/include)
if(CUDA_HEADERS)
  target_include_directories(cuda_test SYSTEM PRIVATE ${CUDA_HEADERS})
endif()

add_subdirectory(sim)
