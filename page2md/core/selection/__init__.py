"""CSS selectors, matched against a stream of elements."""
