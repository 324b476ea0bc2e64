msc_layer(pipeline USES msc_bufferize msc_grad msc_passes TEST_USES msc_serialize)
