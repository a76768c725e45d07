"""Heavy, synchronous work on a connection of its own, run by the command line or in a worker process."""
