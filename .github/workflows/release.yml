name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  # On the oldest system that Off supports, since a program runs on a newer C library but not on an older one.
  package:
    name: Package on Debian 12
    runs-on: ubuntu-latest
    container: swift:6.3-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y --no-install-recommends make
      - run: make package
      - name: The tag names the version
        run: test "v$(.build/release/off --version | cut -d ' ' -f 2)" = "$GITHUB_REF_NAME"
      - name: The extension is there for both stores
        run: ls dist/off-extension-*-chromium.zip dist/off-extension-*-firefox.zip dist/off-extension-*-listing.tgz
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist/
          if-no-files-found: error

  install:
    name: Install on ${{ matrix.system }}
    needs: package
    runs-on: ubuntu-latest
    container: ${{ matrix.system }}
    timeout-minutes: 10
    strategy:
      matrix:
        system: ["debian:12", "debian:13", "ubuntu:24.04"]
    env:
      DEBIAN_FRONTEND: noninteractive
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: apt-get update && apt-get install -y --no-install-recommends ./off-app_*.deb
      - run: off plan set --preset evening --apps instagram && off check-in --kept yes && off doctor
      - run: tar -xzf off-*.tar.gz --strip-components 1 && bin/off status

  publish:
    name: Attach the packages to the release
    needs: install
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: sha256sum off* >SHA256SUMS
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
      - run: gh release upload "$GITHUB_REF_NAME" --clobber off* SHA256SUMS
