"""A real model: connections, trigger trials, writing help, rehearsal."""
