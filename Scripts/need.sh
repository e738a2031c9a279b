#!/bin/sh
# Usage: need.sh GROUP...    (build, release, test, services, lint, package)
# Installs and prints the missing dependencies of each GROUP.
set -eu
cd "$(dirname "$0")/.."
VENV=${VENV:-.venv}
TOOLS=${TOOLS:-.tools}
missing=
missing_tools=
needs_python=
needs_nginx=

has_command() { command -v "$1" >/dev/null 2>&1; }

fail() {
    echo "$*" >&2
    exit 1
}

if [ "$(uname)" = Darwin ]; then
    manager=brew
    has_command brew || fail "Off gets its libraries from Homebrew. Install it from https://brew.sh and try again."
elif has_command apt-get; then
    manager=apt
else
    manager=none
fi

# require_package DEBIAN [HOMEBREW]
require_package() {
    case $manager in
    apt) dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed' || missing="$missing $1" ;;
    brew) [ -z "${2:-}" ] || brew list "$2" >/dev/null 2>&1 || missing="$missing $2" ;;
    esac
}

# require_program COMMAND DEBIAN [HOMEBREW]
require_program() {
    has_command "$1" && return
    [ $manager != none ] || fail "Please install $1, then try again."
    require_package "$2" "${3:-}"
}

# require_library PKG-CONFIG-NAME DEBIAN [HOMEBREW]
require_library() {
    [ $manager != none ] || pkg-config --exists "$1" || fail "Please install the headers of $1, then try again."
    require_package "$2" "${3:-}"
}

# require_tool COMMAND [CONDA-SPECIFICATION]: a program that Debian does not have.
require_tool() {
    if has_command "$1" || [ -x "$TOOLS/bin/$1" ]; then
        return
    elif [ $manager = brew ]; then
        require_package "" "$1"
    else
        missing_tools="$missing_tools ${2:-$1}"
    fi
}

for group in "$@"; do
    case $group in
    build)
        has_command swift || fail "Off needs Swift 6.2 or later: https://www.swift.org/install"
        # Runtime and linker dependencies of a Swift toolchain that was unpacked from a tarball.
        for name in binutils g++ git libedit2 libncurses6 tzdata; do require_package $name; done
        require_program pkg-config pkg-config pkgconf
        require_library libcurl libcurl4-openssl-dev
        require_library libxml-2.0 libxml2-dev libxml2
        require_library sqlite3 libsqlite3-dev
        require_library zlib zlib1g-dev
        require_library libmicrohttpd libmicrohttpd-dev libmicrohttpd
        require_library gnutls libgnutls28-dev gnutls
        require_library libsodium libsodium-dev libsodium
        require_library libarchive libarchive-dev libarchive
        require_library libqrencode libqrencode-dev qrencode
        require_library yajl libyajl-dev yajl
        require_library ldns libldns-dev ldns
        require_library libcmark libcmark-dev cmark
        ;;
    release)
        # Only Linux links statically. https://github.com/swiftlang/swift-build/issues/1764
        if [ "$(uname)" = Linux ] && swift --version 2>&1 | grep -Eq 'Swift version 6\.4(\.0)?( |$)'; then
            fail "Swift 6.4.0 cannot link Foundation statically, which the release build needs. Install Swift 6.4.1 or later: https://www.swift.org/install"
        fi
        ;;
    test)
        needs_python=yes
        [ -n "${OFF_CHROMIUM:-}" ] || require_program chromium chromium google-chrome
        require_program faketime faketime libfaketime
        require_program openssl openssl
        require_program dig bind9-dnsutils bind
        require_program curl curl
        # dnsmasq-base is the program without its service.
        for name in dnsmasq-base iproute2 libnss3-tools strace; do require_package $name; done
        ;;
    services)
        require_program firefox-esr firefox-esr firefox
        require_program rclone rclone rclone
        # Apache's programs without its service. They bring the libraries of nginx, which is unpacked below.
        require_package apache2-bin
        needs_python=yes
        needs_nginx=yes
        require_program zbarimg zbar-tools zbar
        require_tool geckodriver
        require_tool ntfy
        require_tool ollama 'ollama=*=cpu*'
        ;;
    lint)
        needs_python=yes
        require_program shellcheck shellcheck shellcheck
        # With these, the tests check the service unit and the man page instead of skipping them.
        for name in groff-base systemd; do require_package $name; done
        require_program tsc node-typescript typescript
        require_tool actionlint
        require_tool biome 'biome=2.4'
        # For check_microhttpd.sh. Homebrew's own is as new.
        [ $manager = brew ] || [ -f "$TOOLS/include/microhttpd.h" ] || missing_tools="$missing_tools libmicrohttpd=1.0"
        ;;
    package)
        require_package dpkg-dev
        ;;
    *) fail "need.sh: there is no group named $group" ;;
    esac
done

if [ -n "$needs_python" ] && [ ! -x "$VENV/bin/python" ]; then
    python3 -c 'import ensurepip, tomllib' 2>/dev/null || require_package python3-venv python
    require_package ca-certificates
fi

# Disable globbing, because the package lists are expanded unquoted.
set -f
# shellcheck disable=SC2086
if [ -n "$missing" ]; then
    echo "Installing with $manager:$missing"
    if [ $manager = brew ]; then
        brew install $missing
    else
        sudo=
        if [ "$(id -u)" != 0 ]; then
            has_command sudo || fail "Please run this as root, then try again: apt-get install$missing"
            sudo=sudo
        fi
        $sudo apt-get update -qq || echo "Some package lists could not be refreshed; trying those at hand."
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing
    fi
fi

if [ -n "$needs_python" ] && ! cmp -s Tests/Support/requirements.txt "$VENV/requirements.txt"; then
    echo "Installing the Python tools of Tests/Support/requirements.txt into $VENV"
    [ -x "$VENV/bin/python" ] || python3 -m venv "$VENV"
    "$VENV/bin/python" -m pip install --quiet --disable-pip-version-check -r Tests/Support/requirements.txt
    cp Tests/Support/requirements.txt "$VENV/requirements.txt"
fi

# Installing nginx would start a web server on port 80, now and at every boot.
if [ -n "$needs_nginx" ] && [ $manager = apt ] && [ ! -x "$VENV/bin/nginx" ]; then
    echo "Unpacking nginx into $VENV"
    mkdir -p "$VENV/nginx"
    (cd "$VENV/nginx" && apt-get download -qq nginx libnginx-mod-http-dav-ext)
    find "$VENV/nginx" -maxdepth 1 -name '*.deb' -exec dpkg-deb --extract {} "$VENV/nginx" \; -delete
    ln -sf ../nginx/usr/sbin/nginx "$VENV/bin/nginx"
fi

# shellcheck disable=SC2086
if [ -n "$missing_tools" ]; then
    has_command micromamba || fail "Please install micromamba (https://mamba.readthedocs.io), or else these:$missing_tools"
    echo "Installing from conda-forge into $TOOLS:$missing_tools"
    verb=create
    [ ! -d "$TOOLS/conda-meta" ] || verb=install
    case $TOOLS in /*) ;; *) TOOLS=$PWD/$TOOLS ;; esac
    micromamba $verb --yes --quiet --prefix "$TOOLS" --channel conda-forge $missing_tools
fi
