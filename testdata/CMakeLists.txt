add_subdirectory(cuda_sim)

# The tests that run the msc executable. docs/testing.md describes them.
function(msc_end_to_end name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "MSC_VERIFY=1;XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache" TIMEOUT 600 SKIP_RETURN_CODE 77)
endfunction()

file(GLOB areas CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} suite/*)
foreach(area IN LISTS areas)
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${area} AND NOT area MATCHES __pycache__)
    set(native_part "")
    if(area MATCHES "suite/(walk|numpy)") # Machine code for the derivatives of every name would take minutes to emit.
      set(native_part -k test_values)
    endif()
    msc_end_to_end(${area} $<TARGET_FILE:msc> test testdata/${area} ${native_part})
    msc_end_to_end(${area}/interpreted $<TARGET_FILE:msc> test --interpret testdata/${area})
  endif()
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS commands/*.sh)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  msc_end_to_end(commands/${name} ${script} $<TARGET_FILE:msc>)
endforeach()

msc_end_to_end(golden $<TARGET_FILE:msc> golden testdata/golden)
msc_end_to_end(layers ${CMAKE_SOURCE_DIR}/scripts/check-layers)
msc_end_to_end(fuzz python3 -B scripts/fuzz $<TARGET_FILE:msc>)
