find_package(Threads REQUIRED)
msc_layer(runtime USES msc_plan Threads::Threads)

# One copy of the matrix product for each instruction set; product.cpp picks among them at run time.
set_source_files_properties(product_avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma;-ffp-contract=fast")
set_source_files_properties(product_avx512.cpp PROPERTIES COMPILE_OPTIONS "-mavx512f;-mfma;-ffp-contract=fast")
set_source_files_properties(product_avx2.cpp product_avx512.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

if(MSC_SANITIZE)  # That check reads the bytes before a function, and generated code may begin a mapping.
  set_source_files_properties(program.cpp launch.cpp PROPERTIES
    COMPILE_OPTIONS -fno-sanitize=function SKIP_PRECOMPILE_HEADERS ON)
endif()
