#!/bin/sh
# Usage: install.sh install PREFIX EXECUTABLE [ROOT]
#        install.sh uninstall PREFIX [ROOT]
# With ROOT, files are staged under ROOT but refer to PREFIX, as with DESTDIR.
set -eu
source=$(cd "$(dirname "$0")/.." && pwd)
case $2 in /*) prefix=$2 ;; *) prefix=$PWD/$2 ;; esac
umask 022

# write_file FILE: writes standard input under the prefix.
write_file() {
    mkdir -p "$(dirname "$target/$1")"
    cat >"$target/$1"
}

# write_output FILE ARGUMENT...: writes Off's stdout to FILE. A pipe into `write_file` would hide the exit status.
write_output() {
    write_file "$1" </dev/null
    file=$target/$1
    shift
    "$executable" "$@" >"$file"
}

case $1 in
install)
    executable=$3
    target=${4:-}$prefix
    mkdir -p "$target/bin" "$target/share/off-extension"
    # `install` creates a new inode, so a running Off is unaffected.
    install -m 755 "$executable" "$target/bin/off"
    write_output share/man/man1/off.1 manual
    write_output share/bash-completion/completions/off completions bash
    write_output share/zsh/site-functions/_off completions zsh
    write_output share/fish/vendor_completions.d/off.fish completions fish
    for browser in chromium firefox; do
        "$executable" extension --browser $browser --output "$target/share/off-extension/off-$browser.zip" >/dev/null
        chmod 644 "$target/share/off-extension/off-$browser.zip"
    done
    write_file share/icons/hicolor/scalable/apps/off.svg <"$source/Sources/OffServer/Assets/icon.svg"
    write_file share/doc/off/copyright <"$source/LICENSE"
    {
        grep -v '^Exec=' "$source/Packaging/off.desktop"
        # A desktop does not always have PREFIX/bin on its path.
        printf 'Exec="%s/bin/off"\n' "$(printf %s "$prefix" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')"
    } | write_file share/applications/off.desktop
    echo "Installed Off as $target/bin/off"
    case "${4:+packaged}:$PATH:" in packaged* | *":$prefix/bin:"*) ;; *) echo "Add $prefix/bin to your PATH." ;; esac
    ;;
uninstall)
    cd "${3:-}$prefix"
    rm -f bin/off share/man/man1/off.1 share/bash-completion/completions/off share/zsh/site-functions/_off \
        share/fish/vendor_completions.d/off.fish share/icons/hicolor/scalable/apps/off.svg share/doc/off/copyright \
        share/applications/off.desktop share/off-extension/off-chromium.zip share/off-extension/off-firefox.zip
    rmdir share/off-extension share/doc/off 2>/dev/null || true
    echo "Removed Off from $prefix. Your data is untouched."
    ;;
esac
