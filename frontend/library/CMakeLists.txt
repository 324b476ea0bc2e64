# Every .py file here is parsed at build time, and linked in as one block of read-only data.
msc_layer(library USES msc_syntax)

add_executable(embed_library embed_main.cpp)
target_link_libraries(embed_library PRIVATE msc_syntax)
set_target_properties(embed_library PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.py)
set(archive ${CMAKE_CURRENT_BINARY_DIR}/library.bin)
set(object ${CMAKE_CURRENT_BINARY_DIR}/library.o)
# Assembled by hand and not as a source of the target: ccache does not see what .incbin reads.
add_custom_command(
  OUTPUT ${object}
  BYPRODUCTS ${archive}
  COMMAND embed_library ${archive} ${modules}
  COMMAND ${CMAKE_C_COMPILER} -c -Wa,-I${CMAKE_CURRENT_BINARY_DIR} archive.s -o ${object}
  DEPENDS embed_library archive.s ${modules}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Embedding the Python library")
target_sources(msc_library PRIVATE ${object})
