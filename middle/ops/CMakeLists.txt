msc_layer(ops USES msc_ir)
target_compile_options(msc_ops PRIVATE -ftree-vectorize -fno-math-errno -fno-trapping-math)
