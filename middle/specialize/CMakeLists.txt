add_subdirectory(trace)
msc_layer(specialize FOLDERS cache control heap transform values USES msc_trace msc_grad msc_serialize
          TEST_USES msc_builtins)
