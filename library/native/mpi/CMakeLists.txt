msc_layer(mpi USES msc_arrays msc_builtins)
