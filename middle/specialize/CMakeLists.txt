msc_layer(specialize USES msc_tracing msc_python msc_ops msc_grad)
