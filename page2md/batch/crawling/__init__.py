"""A whole site from one URL: what to visit, in which order, and how each page comes once."""
