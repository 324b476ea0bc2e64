msc_layer(compiler USES msc_arrays msc_specialize msc_sparsity)
