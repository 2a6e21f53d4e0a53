"""Finds the pages in archives and folders, reading each as a stream."""
