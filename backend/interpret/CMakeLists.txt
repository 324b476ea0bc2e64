msc_layer(interpret USES msc_bufferize)
