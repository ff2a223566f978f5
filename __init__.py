"""A privacy-audit simulator. These names are its Python API: see docs/how-to/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import *  # noqa: F403

# ruff: noqa: F405
__all__ = [
    "Adapter",
    "AttackStrategy",
    "Dataset",
    "InputError",
    "Policy",
    "Profile",
    "Recommender",
    "Report",
    "Response",
    "TraitModel",
    "UserStrategy",
    "audit",
    "compare",
    "game",
    "load",
    "load_plugin",
    "report",
    "reporters",
    "run",
    "verify",
]


def __getattr__(name: str) -> Any:
    """They are imported on first use, so that `cloaksim --help` stays quick."""
    if name not in __all__:
        raise AttributeError(f"module 'cloaksim' has no attribute '{name}'")
    return getattr(import_module(".api", __name__), name)


def __dir__() -> list[str]:
    return __all__
