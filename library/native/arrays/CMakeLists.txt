msc_layer(arrays USES msc_trace msc_builtins)
