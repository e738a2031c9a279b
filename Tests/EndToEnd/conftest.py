"""Fixtures shared by all Python tests."""

import contextlib
import itertools

import pytest

from harness import ROOT, namespaces
from harness.command import Off
from harness.mock_service import MockService

DEFAULT_START_TIME = "2026-03-18 09:00"


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run the stress tests at full size")
    parser.addoption("--update-golden", action="store_true", help="rewrite the files in Tests/Fixtures/Golden")


@pytest.fixture
def new_off(tmp_path):
    """Factory for isolated `Off` installations. `now` defaults to DEFAULT_START_TIME and `zone` to UTC."""
    numbers = itertools.count()
    with contextlib.ExitStack() as stack:

        def create(now=DEFAULT_START_TIME, zone="UTC"):
            return stack.enter_context(Off(tmp_path / f"off-{next(numbers)}", now, zone))

        yield create


@pytest.fixture
def off(new_off):
    return new_off()


@pytest.fixture
def mock_service():
    service = MockService()
    yield service
    service.stop()


@pytest.fixture(scope="session")
def samples():
    """The directory of real exports from other apps, which their licences exclude from the repository."""
    directory = ROOT.parent / "shared/samples"
    if not directory.is_dir():
        pytest.skip(f"no sample files in {directory}")
    return directory


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=15_000)
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    from harness.browser import launch_chromium

    with launch_chromium(playwright) as chromium:
        yield chromium


@pytest.fixture
def new_page(browser):
    """Factory for pages in separate browser contexts. A script error or CSP violation fails the test."""
    contexts, errors = [], []

    def create(width=390, height=844, **options):
        defaults = {"viewport": {"width": width, "height": height}, "reduced_motion": "reduce", "locale": "en-GB"}
        context = browser.new_context(**(defaults | options))
        context.set_default_timeout(15_000)
        context.on("weberror", lambda event: errors.append(str(event.error)))
        context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        contexts.append(context)
        return context.new_page()

    yield create
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def network(tmp_path, off):
    """Computer and phone network namespaces. `off` runs in the computer's, on the system clock."""
    if not namespaces.are_supported():
        pytest.skip("this machine does not allow network namespaces")
    with namespaces.create_home_network(tmp_path) as home:
        off.set_clock(None)
        home.computer.install(off)
        yield home
