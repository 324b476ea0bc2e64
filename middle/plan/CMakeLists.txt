msc_layer(plan USES msc_fuse)
