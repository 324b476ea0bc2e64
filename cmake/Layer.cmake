# The layers that also go into exported libraries.
set(MSC_EXPORTED_LAYERS runtime bufferize fuse serialize ops ir special tensor support)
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

# msc_layer(NAME [FOLDERS subfolder...] [USES target...] [TEST_USES target...]) builds the sources of this folder and of
# the named subfolders as the library msc_NAME. Their *_test.cpp files become the doctest executable NAME_test.
function(msc_layer name)
  cmake_parse_arguments(LAYER "" "" "FOLDERS;USES;TEST_USES" ${ARGN})
  list(TRANSFORM LAYER_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${LAYER_FOLDERS})
  set(tests ${sources})
  list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "(_test|(^|[/_])main)\\.cpp$")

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
    target_compile_definitions(${name}_test PRIVATE MSC_TESTDATA="${CMAKE_SOURCE_DIR}/testdata")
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

# msc_embed_python(LAYER FOLDER) parses the .py files under FOLDER at build time, and links their trees into the layer as
# the archive `msc_python_NAME`, where NAME is the folder's. embed::mount makes its modules importable.
function(msc_embed_python layer folder)
  file(REAL_PATH ${folder} folder)
  get_filename_component(name ${folder} NAME)
  file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.py)
  list(TRANSFORM modules PREPEND ${folder}/ OUTPUT_VARIABLE paths)
  set(archive ${CMAKE_CURRENT_BINARY_DIR}/${name}.bin)
  set(assembly ${CMAKE_SOURCE_DIR}/frontend/embed/archive.S)
  # Assembled here and not as a source of the target, because ccache does not see what .incbin reads.
  add_custom_command(
    OUTPUT ${archive}.o
    BYPRODUCTS ${archive}
    COMMAND embed_python ${archive} ${modules}
    COMMAND ${CMAKE_C_COMPILER} -c -DSYMBOL=msc_python_${name} -DFILE="${archive}" ${assembly} -o ${archive}.o
    DEPENDS embed_python ${assembly} ${paths}
    WORKING_DIRECTORY ${folder}
    COMMENT "Embedding the Python in ${name}"
    VERBATIM)
  target_sources(msc_${layer} PRIVATE ${archive}.o)
endfunction()
