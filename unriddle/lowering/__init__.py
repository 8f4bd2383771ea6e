"""The one rewriting of a model into what a back end posts natively."""

from .rewrite import lower

__all__ = ["lower"]
