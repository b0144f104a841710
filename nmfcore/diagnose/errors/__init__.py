"""Why one summary lost to another."""
