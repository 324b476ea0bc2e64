msc_layer(ir USES msc_tensor)
