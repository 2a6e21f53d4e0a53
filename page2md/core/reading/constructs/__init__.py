"""One module for each construct that a page can hold, such as code, lists or tabs."""
