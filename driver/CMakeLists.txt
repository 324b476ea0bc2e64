find_package(CLI11 REQUIRED)

# TEMPORARY: a layer that does not exist yet is left out, and pending.cpp stands in for it.
if(NOT TARGET msc_builtins OR NOT TARGET msc_python)
  return()
endif()
set(layers)
set(missing)
foreach(layer python builtins arrays numeric files specialize pipeline plan interpret runtime cpu cuda)
  if(TARGET msc_${layer})
    list(APPEND layers msc_${layer})
  else()
    list(APPEND missing NO_${layer})
  endif()
endforeach()
set_source_files_properties(pending.cpp PROPERTIES COMPILE_DEFINITIONS "${missing}")

msc_layer(driver USES ${layers} msc_syntax)
target_link_libraries(msc_driver PRIVATE CLI11::CLI11)
set_source_files_properties(options.cpp PROPERTIES COMPILE_DEFINITIONS MSC_VERSION="${PROJECT_VERSION}")

add_executable(msc main.cpp)
target_link_libraries(msc PRIVATE msc_driver)

include(GNUInstallDirs)
install(TARGETS msc)
install(FILES ${CMAKE_SOURCE_DIR}/man/msc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
