# A stand-in for the driver and NVIDIA's libraries, for tests alone: scripts/cuda-sim puts it first on the loader's path.
if(NOT (MSC_HAS_TOOLKIT AND MSC_HAS_CUDNN AND MSC_HAS_NCCL))
  return()
endif()
set(folder ${CMAKE_BINARY_DIR}/cuda-sim)

add_library(cuda_sim SHARED blas.cpp dnn.cpp driver.cpp grid.cpp memory.cpp nccl.cpp nvrtc.cpp solver.cpp streams.cpp)
target_link_libraries(cuda_sim PRIVATE msc_support cuda_headers)
target_compile_definitions(cuda_sim PRIVATE MSC_SIM_COMPILE="${folder}/compile")
target_compile_options(cuda_sim PRIVATE -fPIC -U_FORTIFY_SOURCE)  # Fortifying forbids a longjmp to another stack.
set_property(TARGET cuda_sim PROPERTY LINK_OPTIONS "")
set_target_properties(cuda_sim PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY ${folder})
file(MAKE_DIRECTORY ${folder})
foreach(name nvrtc.so.13 nvrtc.so.12 cublasLt.so.13 cublasLt.so.12 cudnn.so.9 cusolver.so.12 cusolver.so.11 nccl.so.2)
  file(CREATE_LINK libcuda.so.1 ${folder}/lib${name} SYMBOLIC)
endforeach()
configure_file(compile.in ${folder}/compile @ONLY)

add_executable(nvrtc-check nvrtc_check.cpp)
target_link_libraries(nvrtc-check PRIVATE msc_cuda cuda_headers)
set_target_properties(nvrtc-check PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
add_dependencies(cuda_sim nvrtc-check)
