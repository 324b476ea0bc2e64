add_subdirectory(native)

msc_layer(library USES msc_arrays msc_random msc_files msc_mpi msc_compiler)
msc_embed_python(library .)
