name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    name: Lint and test on Debian 12
    runs-on: ubuntu-latest
    container: swift:6.3-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y --no-install-recommends make bzip2 curl
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  latest-swift:
    name: Test the release build with the current Swift
    runs-on: ubuntu-latest
    container: swift:bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y --no-install-recommends make
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make test-command

  ubuntu:
    name: Test and package on Ubuntu 24.04
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: make test package
      - run: sudo apt-get install -y ./dist/off-app_*.deb && off doctor

  macos:
    name: Build and test on macOS
    runs-on: macos-26
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: make test-swift

  iphone:
    name: Build for the iOS simulator
    runs-on: macos-26
    timeout-minutes: 30
    strategy:
      matrix:
        scheme: [MOCK, DEV, PROD, FREE]
    defaults:
      run:
        working-directory: iPhone
    steps:
      - uses: actions/checkout@v4
      - run: brew install xcodegen
      - run: xcodegen generate
      - run: >-
          xcodebuild build -project Off.xcodeproj -scheme ${{ matrix.scheme }}
          -destination 'generic/platform=iOS Simulator' -skipPackagePluginValidation CODE_SIGNING_ALLOWED=NO
