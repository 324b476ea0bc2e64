# The layers that also go into exported libraries.
set(MSC_EXPORTED_LAYERS runtime plan fuse ops ir support)
set(MSC_PIC -fPIC -fvisibility=hidden -fno-semantic-interposition)

# Parsing these takes half of a typical file's compilation. Position-independent code needs its own copy.
foreach(variant IN ITEMS fixed pic)
  file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/headers_${variant}.cpp CONTENT "")
  add_library(msc_headers_${variant} OBJECT ${CMAKE_BINARY_DIR}/headers_${variant}.cpp)
  target_precompile_headers(msc_headers_${variant} PRIVATE
    <algorithm> <array> <chrono> <cmath> <complex> <filesystem> <functional> <map> <memory> <numeric> <optional>
    <ranges> <set> <span> <string> <unordered_map> <unordered_set> <variant> <vector> <fmt/core.h>)
endforeach()
target_compile_options(msc_headers_pic PRIVATE ${MSC_PIC})

# msc_layer(NAME [USES target...]) builds this folder's sources as the library msc_NAME.
# Its *_test.cpp files become the doctest executable NAME_test.
function(msc_layer name)
  cmake_parse_arguments(LAYER "" "" "USES;TEST_USES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
  list(FILTER sources EXCLUDE REGEX "(_test|main)\\.cpp$")

  add_library(msc_${name} STATIC ${sources})
  target_include_directories(msc_${name} PUBLIC ${CMAKE_SOURCE_DIR})
  target_link_libraries(msc_${name} PUBLIC ${LAYER_USES})
  if(name IN_LIST MSC_EXPORTED_LAYERS)
    target_compile_options(msc_${name} PRIVATE ${MSC_PIC})
    target_precompile_headers(msc_${name} REUSE_FROM msc_headers_pic)
  else()
    target_precompile_headers(msc_${name} REUSE_FROM msc_headers_fixed)
  endif()

  if(tests)
    add_executable(${name}_test ${tests})
    target_link_libraries(${name}_test PRIVATE msc_${name} msc_test_main ${LAYER_TEST_USES})
    target_precompile_headers(${name}_test REUSE_FROM msc_headers_fixed)
    add_test(NAME ${name} COMMAND ${name}_test)
  endif()
endfunction()

# Adds each subfolder that is a layer.
function(msc_sublayers)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# msc_embed_text(LAYER FILES HEADER CONSTANT) writes HEADER, in which CONSTANT is the text of the list FILES.
function(msc_embed_text layer files header constant)
  set(text "")
  foreach(file IN LISTS files)
    file(READ ${file} part)
    string(APPEND text "${part}")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  configure_file(${CMAKE_SOURCE_DIR}/cmake/text.h.in ${header} @ONLY)
  target_include_directories(msc_${layer} PRIVATE ${CMAKE_BINARY_DIR})
endfunction()
