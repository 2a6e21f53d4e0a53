"""`content="main"`: tells the content from the furniture around it."""
