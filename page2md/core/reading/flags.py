from page2md.core.reading.cues import CODE_BLOCK, CODE_WRAPPER

__all__ = ["CODE_BLOCK", "CODE_WRAPPER"]
