msc_layer(tensor FOLDERS product random USES msc_support)
target_compile_options(msc_tensor PRIVATE -ftree-vectorize -fno-math-errno -fno-trapping-math)
set_property(TARGET msc_tensor PROPERTY DISABLE_PRECOMPILE_HEADERS ON)  # They were built without those options.

# One copy of the matrix product for each instruction set; product/product.cpp picks among them at run time.
set_source_files_properties(product/avx2.cpp PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma;-ffp-contract=fast")
set_source_files_properties(product/avx512.cpp PROPERTIES COMPILE_OPTIONS "-mavx512f;-mfma;-ffp-contract=fast")
