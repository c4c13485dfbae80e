"""Hooks that only a front end calls, whose modules would slow the import of all four games."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any


def lazy(path: str) -> Callable[..., Any]:
    """The function at a path such as `mass.hints.describe`, imported when it is first called."""
    return partial(_call, *path.rsplit(".", 1))


def _call(module: str, name: str, *arguments: Any) -> Any:
    return getattr(import_module(f"tabletop.lowgood.{module}"), name)(*arguments)
