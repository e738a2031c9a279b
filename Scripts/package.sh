#!/bin/sh
# Usage: package.sh EXECUTABLE DIRECTORY
# Builds a tarball, the extension store artifacts and, if dpkg is installed, a .deb.
# PACKAGE_LEVEL=1 trades size for speed.
set -eu
scripts=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$2"
output=$(cd "$2" && pwd)
level=${PACKAGE_LEVEL:-9}
version=$("$1" --version | cut -d ' ' -f 2)
name=off-$version-$(uname | tr '[:upper:]' '[:lower:]')-$(uname -m)
temporary_directory=$(mktemp -d)
trap 'rm -rf "$temporary_directory"' EXIT
umask 022

if [ "$(uname)" = Linux ] && readelf --dynamic "$1" | grep -q libswiftCore; then
    echo "Warning: $1 was linked without --static-swift-stdlib, so these packages need a Swift toolchain." >&2
fi

sh "$scripts/install.sh" install /usr "$1" "$temporary_directory/root" >/dev/null
strip "$temporary_directory/root/usr/bin/off"
cd "$temporary_directory"

# A tarball may be unpacked anywhere, so its desktop entry finds Off on the path.
cp -R root/usr "$name"
cp "$scripts/../Packaging/off.desktop" "$name/share/applications/"
tar -cf "$name.tar" "$name"
gzip "-$level" <"$name.tar" >"$output/$name.tar.gz"
echo "$output/$name.tar.gz"

for browser in chromium firefox; do
    cp "root/usr/share/off-extension/off-$browser.zip" "$output/off-extension-$version-$browser.zip"
    echo "$output/off-extension-$version-$browser.zip"
done
tar -czf "$output/off-extension-$version-listing.tgz" -C "$scripts/../Packaging" store
echo "$output/off-extension-$version-listing.tgz"

command -v dpkg-shlibdeps >/dev/null || exit 0
architecture=$(dpkg --print-architecture)
gzip -9n root/usr/share/man/man1/off.1
mv root/usr/share/zsh/site-functions root/usr/share/zsh/vendor-completions
# dpkg-shlibdeps requires debian/control, which may be empty.
mkdir debian root/DEBIAN
touch debian/control
libraries=$(dpkg-shlibdeps --ignore-missing-info --warnings=0 -O root/usr/bin/off)
{
    cat "$scripts/../Packaging/control"
    echo "Version: $version"
    echo "Architecture: $architecture"
    echo "Installed-Size: $(du -sk root/usr | cut -f 1)"
    echo "Depends: tzdata, ${libraries#*=}"
} >root/DEBIAN/control
dpkg-deb --root-owner-group -Zgzip "-z$level" --build root "$output/off-app_${version}_$architecture.deb" >/dev/null
echo "$output/off-app_${version}_$architecture.deb"
