# Compiler and linker settings, and the third-party libraries that several layers share.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${CMAKE_SOURCE_DIR} CCACHE_NOHASHDIR=1
                                  CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_DEPEND=1 ${CCACHE})
endif()

find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19/lib/cmake/llvm)
find_package(doctest REQUIRED)

# No contraction: the reference executor must round as the program is written.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off -fno-pie
                    -ffunction-sections -fdata-sections)
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-nonnull>)  # GCC 12 gives false alarms under a precompiled header.
# GCC guesses that a node of the evaluator is of the one kind that its file defines, and adds a test to every call.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fno-devirtualize-speculatively>)
# Static and not position-independent, because start-up time is a benchmark.
add_link_options(-B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld -no-pie -static-libstdc++ -static-libgcc
                 LINKER:--gc-sections,--as-needed)

option(MSC_SANITIZE "Build with AddressSanitizer and UBSan")
if(MSC_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -O1 -g1)
  add_link_options(-fsanitize=address,undefined)
endif()
