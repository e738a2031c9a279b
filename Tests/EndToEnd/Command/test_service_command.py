"""Tests of `off service` with a systemctl stub."""

import os
import shutil
import subprocess
import sys

import pytest

from harness.systemd import get_unit_path, install_systemctl_stub

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these test the systemd unit")


@pytest.fixture
def systemctl(off):
    return install_systemctl_stub(off)


def test_service_install_status_and_remove(off, systemctl):
    assert off.json("service", "status") == {"installed": False, "running": False, "file": str(get_unit_path(off))}
    assert off.json("service", "install", "--port", 7001)["running"]
    assert (
        f'ExecStart="{off.binary}" "serve" "--no-open" "--data-dir={off.data}" "--port=7001"\n'
        in get_unit_path(off).read_text()
    )
    assert "--user enable off.service\n--user restart off.service\n" in systemctl.read_text()

    assert not off.json("service", "remove")["installed"]
    assert systemctl.read_text().endswith("--user disable --now off.service\n")
    assert not get_unit_path(off).exists()
    off.run("service", "remove")


def test_unit_file_escapes_data_directory(off, systemctl):
    off.run("service", "install", "--data-dir", 'my "data" 100% $HOME\nUser=root')
    assert 'my \\"data\\" 100%% $$HOME\\nUser=root"\n' in get_unit_path(off).read_text()
    if not shutil.which("systemd-analyze"):
        pytest.skip("systemd-analyze is not installed")
    check = subprocess.run(
        ["systemd-analyze", "--user", "--man=no", "verify", get_unit_path(off)],
        env={"PATH": os.environ["PATH"], "HOME": str(off.home), "XDG_RUNTIME_DIR": str(off.directory)},
        capture_output=True,
        text=True,
    )
    assert (check.returncode, "off.service" in check.stderr) == (0, False), check.stderr


def test_systemctl_failure_is_reported_and_unit_is_removed(off, systemctl):
    (systemctl.parent / "refuse").touch()
    assert "No bus" in off.error("service", "install")["message"]
    assert not get_unit_path(off).exists()


def test_unit_file_inherits_ssl_cert_file(off, systemctl):
    off.env["SSL_CERT_FILE"] = "100% $mine.pem"
    off.run("service", "install")
    assert f'\nEnvironment="SSL_CERT_FILE={off.directory}/100%% $mine.pem"\n' in get_unit_path(off).read_text()
