"""Installing, packing and importing from the window."""
