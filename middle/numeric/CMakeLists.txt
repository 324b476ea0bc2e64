msc_layer(numeric USES msc_arrays)
