import pytest


def sized(name, brief, full):
    """Runs a test with a brief value of that parameter, and with the full one as a slow test."""
    return pytest.mark.parametrize(name, [brief, pytest.param(full, marks=pytest.mark.slow)])
