"""What no subject owns: the cache, threads, compiling, validation and wording."""
