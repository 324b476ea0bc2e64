msc_sublayers()
