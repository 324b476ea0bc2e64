"""Settings of MindSpore's own compiler."""
