"""Checks that the gallery lists every PreviewProvider, and that every screen has one. `--write` renews the list."""

import re
import sys
from pathlib import Path

SCREENS = Path(__file__).resolve().parents[1] / "Sources/OffScreens"
GALLERY = SCREENS / "App/Gallery.swift"
PROVIDER = re.compile(r"^(.*?)(?:struct|enum) (\w+): PreviewProvider\b", re.MULTILINE)
TEMPLATE = """\
import OffUI

/// Every preview, for the gallery of a development build. `Scripts/check_gallery.py --write` writes this file.
@MainActor
package enum Gallery {{
    package static var providers: [any PreviewProvider.Type] {{
        [{}]
    }}
}}
"""


def main() -> int:
    errors, names = [], []
    for file in sorted(SCREENS.rglob("*.swift")):
        for modifiers, name in PROVIDER.findall(file.read_text()):
            if "private" in modifiers:
                errors.append(f"{file}: {name} is private, so the gallery cannot show it")
            else:
                names.append(name)
    for directory in sorted(SCREENS.glob("Screens/*/")):
        if not any(PROVIDER.search(file.read_text()) for file in directory.rglob("*.swift")):
            errors.append(f"{directory}: no PreviewProvider")

    rows = "".join(f"\n            {name}.self," for name in sorted(names))
    expected = TEMPLATE.format(rows and f"{rows}\n        ")
    if "--write" in sys.argv:
        GALLERY.write_text(expected)
    elif GALLERY.read_text() != expected:
        missing = [name for name in names if f" {name}.self" not in GALLERY.read_text()]
        errors.append(f"{GALLERY} is out of date (missing: {missing}). Run: python3 Scripts/check_gallery.py --write")
    print(*errors, sep="\n", end="\n" if errors else "")
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
