msc_layer(bufferize USES msc_fuse TEST_USES msc_serialize)
