msc_layer(tensor USES msc_support)
target_compile_options(msc_tensor PRIVATE -ftree-vectorize -fno-math-errno -fno-trapping-math)
set_property(TARGET msc_tensor PROPERTY DISABLE_PRECOMPILE_HEADERS ON)  # They were built without those options.
set_source_files_properties(gemm.cpp PROPERTIES COMPILE_OPTIONS "-ffp-contract=fast;-Wno-psabi")

# One copy of the matrix product for each instruction set; product.cpp picks among them at run time.
set_source_files_properties(product_avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma;-ffp-contract=fast")
set_source_files_properties(product_avx512.cpp PROPERTIES COMPILE_OPTIONS "-mavx512f;-mfma;-ffp-contract=fast")
