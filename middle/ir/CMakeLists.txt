msc_layer(ir USES msc_support)
target_compile_options(msc_ir PRIVATE -ftree-vectorize)
