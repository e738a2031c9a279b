"""Sync tests against Apache and nginx, directly and behind a TLS-terminating nginx proxy."""

import sys
from datetime import date

import pytest

from harness.history import generate_history
from web_servers import PASSWORD, USER, WebServers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these use Debian's builds of the servers")


@pytest.fixture
def servers():
    with WebServers() as servers:
        yield servers


@pytest.fixture
def new_device(new_off, servers):
    """Factory for installations that trust the servers' certificate and use the system clock."""

    def create(password=PASSWORD):
        off = new_off(now=None)
        off.env |= {"OFF_SYNC_PASSPHRASE": "otter lantern maple drum", "OFF_SYNC_PASSWORD": password}
        off.env["SSL_CERT_FILE"] = str(servers.certificate)
        return off

    return create


def build_setup_arguments(url, name):
    return ["sync", "setup", "--webdav", url, "--user", USER, "--name", name]


def assert_devices_converge(new_device, servers, url):
    laptop, desktop = new_device(), new_device()
    laptop.load(generate_history(60, date(2026, 3, 18)))
    laptop.run(*build_setup_arguments(url, "laptop"))
    desktop.run(*build_setup_arguments(url, "desktop"))
    desktop.run("check-in", "--kept", "yes", "--note", "from the desktop")
    desktop.run("sync")
    laptop.run("sync")
    check_ins = laptop.export()["checkIns"]
    assert check_ins == desktop.export()["checkIns"] and len(check_ins) == 61
    assert {file.suffix for file in servers.list_files()} == {".offsync"}


@pytest.mark.parametrize("behind_tls", [False, True], ids=["direct", "behind_tls"])
@pytest.mark.parametrize("kind", ["Basic", "Digest", "nginx"])
def test_devices_converge_in_new_directory_and_wrong_password_is_reported(new_device, servers, kind, behind_tls):
    address = servers.start_nginx() if kind == "nginx" else servers.start_apache(kind)
    url = f"{servers.start_tls_proxy(address) if behind_tls else address}/my café"
    assert_devices_converge(new_device, servers, url)
    assert [directory.name for directory in servers.root.iterdir()] == ["my café"]
    assert new_device("wrong").error(*build_setup_arguments(url, "stranger"))["code"] == "signInRefused"


def test_same_host_redirect_is_followed(new_device, servers):
    address = servers.start_nginx("location ~ ^/old/(.*) { return 308 /new/$1; }")
    assert_devices_converge(new_device, servers, f"{address}/old")
    assert [directory.name for directory in servers.root.iterdir()] == ["new"]


def test_upload_limit_is_distinguished_from_full_disk(new_device, servers):
    off = new_device()
    off.load(generate_history(60, date(2026, 3, 18)))
    error = off.error(*build_setup_arguments(servers.start_nginx("client_max_body_size 1k;"), "laptop"))
    assert error["code"] == "uploadTooLarge" and "client_max_body_size" in error["message"]
    assert [file.suffix for file in servers.list_files()] == [".offsync"], (
        "only the small first file, and no part of another"
    )
    assert off.json(*build_setup_arguments(servers.start_nginx(), "laptop"))["otherDevices"] == []
