msc_layer(arrays USES msc_tracing msc_python msc_ops)
