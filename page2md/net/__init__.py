"""From a URL to a page: guarded fetching, a cache, politeness and a browser."""
