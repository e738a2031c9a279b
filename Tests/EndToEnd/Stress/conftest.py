from datetime import UTC, datetime

import pytest


@pytest.fixture
def select_size(request):
    """A function that returns `full` when pytest runs with --full, and `quick` otherwise."""
    return lambda quick, full: full if request.config.getoption("--full") else quick


@pytest.fixture
def new_off(new_off):
    """Overrides `new_off` to use the system clock, in a zone where it is noon, so that no test crosses a Day
    boundary."""
    return lambda: new_off(now=None, zone=f"Etc/GMT{datetime.now(UTC).hour - 12:+d}")
