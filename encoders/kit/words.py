from ...model.words import counted

__all__ = ["counted"]
