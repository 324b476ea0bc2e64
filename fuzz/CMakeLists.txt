# libFuzzer targets for the parsers. scripts/fuzz builds and runs them.
function(msc_fuzzer name layer)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE ${layer})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endfunction()

msc_fuzzer(source msc_syntax)
msc_fuzzer(ir msc_ops)
msc_fuzzer(weights msc_driver)
