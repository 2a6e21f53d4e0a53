"""Plain HTTP: guarded connections, redirects and the cache."""
