msc_layer(tracing USES msc_python msc_ops)
