msc_layer(session USES msc_builtins msc_library msc_pipeline msc_interpret msc_cpu msc_cuda)
