msc_layer(grad USES msc_renormalize TEST_USES msc_serialize msc_interpret)
