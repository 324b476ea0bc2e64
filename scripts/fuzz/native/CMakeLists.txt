# libFuzzer targets for the parsers, which need clang. scripts/fuzz/native/run builds and runs them.
foreach(layer grammar syntax files)
  target_compile_options(msc_${layer} PRIVATE -fsanitize=fuzzer-no-link)
  set_property(TARGET msc_${layer} PROPERTY DISABLE_PRECOMPILE_HEADERS ON)
endforeach()
set(middle ${CMAKE_SOURCE_DIR}/middle)
set_property(SOURCE ${middle}/serialize/json_reader.cpp ${middle}/ops/verify.cpp TARGET_DIRECTORY msc_serialize msc_ops
             APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
set_property(SOURCE ${CMAKE_SOURCE_DIR}/frontend/builtins/json_module.cpp TARGET_DIRECTORY msc_builtins
             APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
set_property(SOURCE ${CMAKE_SOURCE_DIR}/frontend/builtins/json_module.cpp TARGET_DIRECTORY msc_builtins
             PROPERTY SKIP_PRECOMPILE_HEADERS ON)

function(msc_fuzzer name source layer)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(fuzz_${name} PRIVATE ${layer})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

msc_fuzzer(source source.cpp msc_syntax)
msc_fuzzer(ir ir.cpp msc_serialize)
foreach(format npy ckpt safetensors)
  msc_fuzzer(${format} weights.cpp msc_driver)
  target_compile_definitions(fuzz_${format} PRIVATE MSC_FORMAT="${format}")
endforeach()
