#!/bin/sh
# Type-checks the HTTP server against the header of libmicrohttpd 1.0, whatever version the build used. Swift imports
# some of its enums differently from those of 0.9.
set -eu
cd "$(dirname "$0")/.."
header=${TOOLS:-.tools}/include/microhttpd.h
[ "$(uname)" != Darwin ] || header=$(brew --prefix)/include/microhttpd.h
grep -q '^#define MHD_VERSION 0x01' "$header" || { echo "$header is not of libmicrohttpd 1." >&2 && exit 1; }

# Copy the header alone, so that other headers in its directory do not shadow the system's.
temporary_directory=$(mktemp -d)
trap 'rm -rf "$temporary_directory"' EXIT
cp "$header" "$temporary_directory/"
set -- -I "$temporary_directory" -I .build/debug/Modules
for module in Sources/System/*/module.modulemap; do set -- "$@" -Xcc "-fmodule-map-file=$module"; done
[ "$(uname)" != Darwin ] || set -- "$@" -I "$(brew --prefix)/include"
# Disable access control, because the package name for `package` access depends on the checkout directory.
find Sources/OffServer/HTTP -name '*.swift' -exec swiftc -typecheck -whole-module-optimization -swift-version 6 \
    -package-name off -Xfrontend -disable-access-control "$@" {} +
