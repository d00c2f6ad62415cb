"""The overview of the library: which skills compete, and every skill's figures."""
