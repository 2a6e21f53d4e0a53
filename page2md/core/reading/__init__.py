"""What a reader sees in the markup: HTML events in, calls on the block writer out."""
