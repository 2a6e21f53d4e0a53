"""What markup means by common usage, where several stages must agree."""
