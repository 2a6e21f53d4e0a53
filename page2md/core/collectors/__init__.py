"""One collector for each kind of fact."""
