"""Fixtures for Chromium in the computer and phone network namespaces."""

import contextlib
import itertools
import os

import pytest

from harness.browser import CHROMIUM, CHROMIUM_ARGUMENTS
from harness.certificates import trust_certificate
from harness.history import make_plan

ANDROID = "Mozilla/5.0 (Linux; Android 15; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0 Mobile Safari/537.36"


@pytest.fixture(autouse=True)
def default_plan(off):
    off.load({"plans": [make_plan("2026-03-02")]})


@pytest.fixture
def new_browser_page(playwright, network, tmp_path):
    """Factory that launches Chromium on `machine` and returns its page. Reusing `profile` reuses its storage."""
    numbers, errors = itertools.count(), []
    with contextlib.ExitStack() as stack:

        def launch_browser(machine, trusted_certificate=None, profile=None, arguments=()):
            home = tmp_path / f"browser-{profile or next(numbers)}"
            home.mkdir(exist_ok=True)
            if trusted_certificate:
                trust_certificate(trusted_certificate, home)
            is_phone = machine is network.phone
            context = playwright.chromium.launch_persistent_context(
                home / "profile",
                executable_path=machine.create_wrapper(CHROMIUM),
                args=[*CHROMIUM_ARGUMENTS, *arguments],
                env={"HOME": str(home), "PATH": os.environ["PATH"]},
                viewport={"width": 390, "height": 844} if is_phone else {"width": 1280, "height": 900},
                user_agent=ANDROID if is_phone else None,
                reduced_motion="reduce",
                locale="en-GB",
            )
            stack.callback(context.close)
            context.set_default_timeout(20_000)
            context.on("weberror", lambda event: errors.append(str(event.error)))
            context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
            return context.pages[0]

        yield launch_browser
    assert not errors
