msc_layer(random USES msc_arrays)
