"""What the window holds, apart from its widgets: open files, the library, and the link to the worker."""
