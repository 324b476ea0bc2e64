msc_layer(fuse USES msc_ops TEST_USES msc_interpret)
