"""HTML in, HTML out: the page's own bytes, less what is removed."""
