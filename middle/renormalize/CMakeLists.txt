msc_layer(renormalize USES msc_ops TEST_USES msc_interpret)
