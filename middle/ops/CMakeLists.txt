msc_layer(ops FOLDERS primitives USES msc_ir msc_special TEST_USES msc_grad msc_interpret msc_passes msc_serialize)
target_compile_options(msc_ops PRIVATE -ftree-vectorize -fno-math-errno -fno-trapping-math)
set_property(TARGET msc_ops PROPERTY DISABLE_PRECOMPILE_HEADERS ON)  # They were built without those options.
