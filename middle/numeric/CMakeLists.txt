# TEMPORARY: until middle/arrays exists.
if(NOT EXISTS ${CMAKE_SOURCE_DIR}/middle/arrays/CMakeLists.txt)
  return()
endif()
msc_layer(numeric USES msc_arrays)
