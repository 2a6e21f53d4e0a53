"""The functions that take one page: converting, sectioning, inspecting and cleaning."""
