msc_layer(files USES msc_arrays)
