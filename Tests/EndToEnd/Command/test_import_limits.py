"""Tests of importing zip bombs."""

import pytest

from harness.disk_failures import limit_memory
from harness.exports import ZIP_BOMBS, write_zip_bomb


@pytest.mark.parametrize("kind", ZIP_BOMBS)
def test_zip_bomb_is_handled_within_memory_limit(off, tmp_path, kind):
    file = write_zip_bomb(tmp_path / "small.zip", kind)
    result = off.json("import", file, status=None, timeout=300, **limit_memory(2_000_000_000))
    assert result.get("format") or result["error"]["code"] == ZIP_BOMBS[kind].error_code
    assert bool(result.get("format")) == (ZIP_BOMBS[kind].error_code is None)
    assert list(off.temporary.iterdir()) == []
