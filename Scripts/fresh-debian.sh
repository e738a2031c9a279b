#!/bin/sh
# Usage, as root: fresh-debian.sh [--release 12|13|CODENAME] ROOT [STEP...]    (Debian 13; run, test and package)
# Verifies the README with the last commit, on a minimal Debian that has only make and the Swift toolchain.
#   needs    what `make run` and `make test` need installs, and the toolchain makes a program that runs
#   run      `make run` builds and serves Off, which then gets through Scripts/first_day.py
#   test     `make test` passes
#   package  `make package` makes a .deb, which installs and works in ROOT.bare, where there is no Swift
#   install  the same for the .deb in this checkout's dist/, wherever that was built
# A root is bootstrapped unless it exists. Mounts are made in a private namespace, so none outlives the script.
set -eu
[ -n "${OFF_PRIVATE_MOUNTS:-}" ] || OFF_PRIVATE_MOUNTS=yes exec unshare --mount sh "$0" "$@"

fail() {
    echo "$*" >&2
    exit 1
}

release=13
if [ "${1:-}" = --release ]; then
    release=${2:?Name a release of Debian.}
    shift 2
fi
case $release in 12) release=bookworm ;; 13) release=trixie ;; esac
source=$(cd "$(dirname "$0")/.." && pwd)
root=$(realpath -m "${1:?Name a directory for the Debian root.}")
shift
[ $# -gt 0 ] || set -- run test package
for step in "$@"; do
    case $step in needs | run | test | package | install) ;; *) fail "There is no step named $step." ;; esac
done

# prepare_root ROOT
prepare_root() {
    [ -e "$1" ] || debootstrap --variant=minbase --include=make "$release" "$1"
    if [ "$1" = / ] || [ ! -f "$1/var/log/bootstrap.log" ]; then
        fail "$1 exists, and is not a root that debootstrap made."
    fi
    grep -qx "VERSION_CODENAME=$release" "$1/usr/lib/os-release" || fail "$1 is not Debian $release."
    ! mountpoint -q "$1/proc" || return 0
    mount -t proc proc "$1/proc"
    mount -t tmpfs tmpfs "$1/dev/shm"
    mount -t devpts -o newinstance,ptmxmode=666 devpts "$1/dev/pts"
    # Copy the host's resolver configuration and CA certificates, for access to the package mirrors.
    cp /etc/resolv.conf /etc/hosts "$1/etc/"
    cp /etc/ssl/certs/ca-certificates.crt "$1/etc/host-certificates.crt"
}

# run_in_chroot ROOT SCRIPT: SCRIPT may call `start_server COMMAND...`, which serves port 16330 until SCRIPT exits.
run_in_chroot() {
    chroot "$1" env -i HOME=/root LANG=C.UTF-8 PIP_CERT=/etc/host-certificates.crt \
        PATH=/opt/swift/bin:/usr/sbin:/usr/bin bash -euc '
        is_listening() { (exec 3<>/dev/tcp/127.0.0.1/16330) 2>/dev/null; }
        start_server() {
            if is_listening; then echo "Port 16330 is in use." >&2; exit 1; fi
            set -m
            "$@" </dev/null &
            server=$!
            set +m
            trap "kill -- -$server; wait" EXIT
            until is_listening; do kill -0 $server; sleep 1; done
            exec 3<>/dev/tcp/127.0.0.1/16330
            printf "GET / HTTP/1.0\r\nHost: localhost\r\n\r\n" >&3
            [[ $(cat <&3) == *" 200 OK"*"<button"* ]]
        }
        '"$2"
}

# run_in_checkout SCRIPT: runs it in a checkout of the last commit. What an earlier step built there is kept.
run_in_checkout() {
    prepare_root "$root"
    mkdir -p "$root/opt/swift"
    mountpoint -q "$root/opt/swift" ||
        mount --bind -o ro "$(dirname "$(dirname "$(readlink -f "$(command -v swift)")")")" "$root/opt/swift"
    git -c init.defaultBranch=main init --quiet "$root/root/off"
    git -C "$root/root/off" fetch --quiet --depth 1 "file://$source" HEAD
    git -C "$root/root/off" reset --quiet --hard FETCH_HEAD
    run_in_chroot "$root" "cd /root/off; $1"
}

# test_package FILE
test_package() {
    [ $# = 1 ] || fail "There is more than one package: $*"
    prepare_root "$root.bare"
    cp "$1" "$root.bare/root/off.deb"
    run_in_chroot "$root.bare" '
        export DEBIAN_FRONTEND=noninteractive OFF_DATA_DIR=$(mktemp -d)
        apt-get update -qq
        apt-get install -qq -y --reinstall --no-install-recommends /root/off.deb
        off plan set --preset evening --apps instagram
        off check-in --kept yes
        off doctor
        start_server off serve --no-open --port 16330'
    # Purge the dependencies, so that the next package must declare its own.
    run_in_chroot "$root.bare" 'DEBIAN_FRONTEND=noninteractive apt-get autopurge -qq -y off-app'
}

for step in "$@"; do
    echo "== $step"
    case $step in
    needs)
        run_in_checkout '
            sh Scripts/need.sh build test
            cd "$(mktemp -d)"
            echo "import Foundation; print(TimeZone(identifier: \"Europe/Berlin\")!)" >main.swift
            swiftc main.swift
            ./main'
        ;;
    run)
        run_in_checkout '
            directory=$(mktemp -d)
            OFF_DATA_DIR=$directory/data start_server make run ARGS="--port 16330"
            sh Scripts/need.sh test
            OFF_BINARY=.build/release/off PYTHONPATH=Tests/Support .venv/bin/python Scripts/first_day.py "$directory" 16330'
        ;;
    test) run_in_checkout 'make test' ;;
    package)
        run_in_checkout 'rm -rf dist; make package'
        test_package "$root"/root/off/dist/off-app_*.deb
        ;;
    install) test_package "$source"/dist/off-app_*.deb ;;
    esac
done
echo "Passed on a fresh Debian $release: $*"
