"""A systemctl stub, so that tests never modify the host's services."""

import os
from pathlib import Path

from harness.command import Off


def install_systemctl_stub(off: Off) -> Path:
    """Returns the path of the stub's call log. The stub fails while a file `refuse` exists in the same directory."""
    directory = off.directory / "bin"
    directory.mkdir()
    script = directory / "systemctl"
    script.write_text(
        f'#!/bin/sh\ncd "{directory}"\necho "$*" >> calls\n[ ! -e refuse ] || {{ echo "No bus" >&2; exit 1; }}\n'
    )
    script.chmod(0o755)
    off.env["PATH"] = f"{directory}:{os.environ['PATH']}"
    return directory / "calls"


def get_unit_path(off: Off) -> Path:
    return off.home / ".config/systemd/user/off.service"
