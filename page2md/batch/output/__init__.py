"""Where the results of a batch go, and the state that lets a run resume."""
