"""Fixtures for Off, the extension and the mock sites."""

import contextlib

import pytest

from harness.guard import launch_guarded_browser
from harness.history import make_plan
from harness.sites import MockSites


@pytest.fixture(scope="session")
def site_server(tmp_path_factory):
    with contextlib.closing(MockSites(tmp_path_factory.mktemp("sites"))) as sites:
        yield sites


@pytest.fixture
def sites(site_server):
    site_server.requests.clear()
    site_server.redirects.clear()
    return site_server


@pytest.fixture
def new_guarded_browser(playwright, off, sites):
    """Factory that loads a plan with `fields`, starts Off, and returns a `GuardedBrowser` with `server` set."""
    with contextlib.ExitStack() as stack:

        def launch_browser(now=None, granted_sites=(), records=None, paired=True, **fields):
            if now:
                off.set_clock(now)
            off.load({"plans": [make_plan("2026-03-02", **fields)]} | (records or {}))
            server = off.serve()
            guard = stack.enter_context(launch_guarded_browser(playwright, off, sites, granted_sites))
            guard.server = server
            if paired:
                guard.pair(server)
            return guard

        yield launch_browser
