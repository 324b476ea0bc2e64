find_package(nlohmann_json 3.11 REQUIRED)

msc_layer(ops USES msc_ir TEST_USES msc_grad msc_interpret)
target_compile_definitions(ops_test PRIVATE MSC_TESTDATA="${CMAKE_SOURCE_DIR}/testdata")
target_link_libraries(msc_ops PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(msc_ops PRIVATE -ftree-vectorize -fno-math-errno -fno-trapping-math)
set_property(TARGET msc_ops PROPERTY DISABLE_PRECOMPILE_HEADERS ON)  # They were built without those options.
set_source_files_properties(gemm.cpp PROPERTIES COMPILE_OPTIONS "-ffp-contract=fast;-Wno-psabi")
