"""Tests of `make install` and `make package` from a clone that is deleted before the executable runs."""

import hashlib
import json
import os
import shutil
import struct
import subprocess
import sys
import zipfile

import pytest

from harness import ROOT
from harness.command import BINARY

FILES = [
    "bin/off",
    "share/applications/off.desktop",
    "share/bash-completion/completions/off",
    "share/fish/vendor_completions.d/off.fish",
    "share/icons/hicolor/scalable/apps/off.svg",
    "share/man/man1/off.1",
    "share/off-extension/off-chromium.zip",
    "share/off-extension/off-firefox.zip",
    "share/zsh/site-functions/_off",
]


def run_command(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def clone(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    run_command("git", "clone", "--quiet", "--depth", "1", ROOT.as_uri(), tmp_path / "clone")
    return tmp_path / "clone"


def run_make(directory, *arguments):
    """Runs make in `directory` with the executable under test, or builds one if OFF_TEST_BUILD is set."""
    binary = "" if os.environ.get("OFF_TEST_BUILD") else BINARY
    run_command("make", *arguments, f"OFF_BINARY={binary}", "PACKAGE_LEVEL=1", cwd=directory)


def assert_smoke_test_passes(off, executable):
    off.binary = executable
    off.run("plan", "set", "--preset", "evening", "--apps", "instagram")
    off.run("check-in", "--kept", "yes")
    assert off.json("status")["streak"]["current"] == 1
    server = off.serve()
    page = server.get().text
    assert "until 19:00" in page
    script = page.split("<script")[1].split('src="')[1].split('"')[0]
    assert "addEventListener" in server.get(script).text or "import " in server.get(script).text
    server.stop()


def test_install_from_clone_and_uninstall(off, clone, tmp_path):
    prefix = tmp_path / "my prefix"
    run_make(clone, "install", f"PREFIX={prefix}")
    shutil.rmtree(clone)
    assert [name for name in FILES if not (prefix / name).stat().st_size] == []
    assert f'Exec="{prefix}/bin/off"' in (prefix / "share/applications/off.desktop").read_text()
    off.data = prefix / "share/off"
    assert_smoke_test_passes(off, prefix / "bin/off")

    run_make(ROOT, "uninstall", f"PREFIX={prefix}")
    remaining = [path for path in prefix.rglob("*") if path.is_file()]
    assert off.data / "off.sqlite" in remaining
    assert all(path.is_relative_to(off.data) for path in remaining)


def get_png_size(png):
    return struct.unpack(">II", png[16:24])


def assert_store_requirements(archive, store):
    with zipfile.ZipFile(archive) as files:
        manifest = json.loads(files.read("manifest.json"))
        sizes = {name: get_png_size(files.read(path)) for name, path in manifest["icons"].items()}
    assert sizes == {str(side): (side, side) for side in [16, 32, 48, 128]}
    assert len(manifest["description"]) <= 132
    reasons = (store / "listing.md").read_text()
    hosts = [host for host in manifest["host_permissions"] if host.startswith("http")]
    permissions = manifest["permissions"] + hosts + manifest["optional_host_permissions"]
    assert [name for name in permissions if f"`{name}`" not in reasons] == []
    assert [get_png_size((store / name).read_bytes()) for name in ["pause.png", "tile.png"]] == [
        (1280, 800),
        (440, 280),
    ]
    assert (store / "privacy.md").stat().st_size


def test_packages_work_without_checkout(new_off, clone, tmp_path):
    if shutil.which("dpkg") and not shutil.which("dpkg-shlibdeps"):
        pytest.skip("dpkg-dev is not installed")
    run_make(clone, "package", f"DIST={tmp_path}")
    shutil.rmtree(clone)
    [tarball] = tmp_path.glob("off-*.tar.gz")
    run_command("tar", "-xzf", tarball, "-C", tmp_path)
    unpacked = tmp_path / tarball.name.removesuffix(".tar.gz")
    assert [name for name in FILES if not (unpacked / name).stat().st_size] == []
    assert_smoke_test_passes(new_off(), unpacked / "bin/off")

    [listing] = tmp_path.glob("off-extension-*-listing.tgz")
    run_command("tar", "-xzf", listing, "-C", tmp_path)
    for browser in ["chromium", "firefox"]:
        [archive] = tmp_path.glob(f"off-extension-*-{browser}.zip")
        assert_store_requirements(archive, tmp_path / "store")

    if shutil.which("dpkg"):
        [package] = tmp_path.glob("off-app_*.deb")
        fields = run_command("dpkg-deb", "--field", package, "Package", "Replaces", "Conflicts").splitlines()
        assert fields == ["Package: off-app", "Replaces: off", "Conflicts: off"]
        assert "libmicrohttpd" in run_command("dpkg-deb", "--field", package, "Depends")
        run_command("dpkg-deb", "--extract", package, tmp_path / "root")
        assert (tmp_path / "root/usr/share/man/man1/off.1.gz").exists()
        assert_smoke_test_passes(new_off(), tmp_path / "root/usr/bin/off")


def test_required_hosts_equal_those_of_release_2_0_0(off):
    """Chrome disables an extension whose update requires a new host."""
    off.run("extension", "--browser", "chromium")
    with zipfile.ZipFile(off.directory / "off-guard-chromium.zip") as archive:
        manifest = json.loads(archive.read("manifest.json"))
    digest = hashlib.sha256(" ".join(sorted(manifest["host_permissions"])).encode()).hexdigest()
    assert (digest[:16], manifest["optional_host_permissions"]) == ("1129db0d85b274d6", ["*://*/*"])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux links statically")
@pytest.mark.parametrize(("version", "exit_code"), [("6.3.1", 0), ("6.4", 1), ("6.4.0", 1), ("6.4.1", 0)])
def test_release_build_rejects_swift_6_4_0(tmp_path, version, exit_code):
    (tmp_path / "swift").write_text(f"#!/bin/sh\necho 'Swift version {version} (swift-{version}-RELEASE)'\n")
    (tmp_path / "swift").chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    result = subprocess.run(
        ["sh", ROOT / "Scripts/need.sh", "release"], env=environment, capture_output=True, text=True
    )
    assert (result.returncode, "6.4.1 or later" in result.stderr) == (exit_code, exit_code == 1)


@pytest.mark.parametrize(
    ("typed", "offered_items"),
    [
        ("off che", ["check-in"]),
        ("off --json plan c", ["cancel"]),
        ("off plan set --pre", ["--preset"]),
        ("off plan set --preset l", ["lunch"]),
        ("off check-in --note ", []),
        ("off import ho", ["home"]),
    ],
)
def test_bash_completes_commands_options_and_values(off, typed, offered_items):
    arguments = " ".join(f"'{word}'" for word in typed.split(" "))
    completion_script = f'COMP_WORDS=({arguments}); COMP_CWORD={typed.count(" ")}; _off; echo "${{COMPREPLY[@]}}"'
    assert (
        run_command("bash", "-c", off.run("completions", "bash").stdout + completion_script, cwd=off.directory).split()
        == offered_items
    )


def test_man_page_is_valid_roff_and_lists_options(off):
    if not shutil.which("groff"):
        pytest.skip("groff is not installed")
    page = subprocess.run(
        ["groff", "-man", "-ww", "-Tascii", "-P-cbou"], input=off.run("manual").stdout, capture_output=True, text=True
    )
    assert page.stderr == ""
    for arguments in ["off plan set [options]", "--feeds-only A,B", "--data-dir DIR", "OFF_DATA_DIR"]:
        assert arguments in page.stdout
