#!/bin/sh
# Runs the non-Swift checks of `make lint`. Exits with status 1 if any check fails.
set -u
cd "$(dirname "$0")/.." || exit 1
status=0

run_check() {
    echo "$*"
    "$@" || status=1
}

run_check ruff check --quiet
run_check ruff format --quiet --check
# shellcheck disable=SC2046
run_check mypy Bench Tests/Support/harness $(find Scripts -name "*.py")
run_check biome ci --error-on-warnings --colors=off
# shellcheck disable=SC2046
run_check shellcheck --exclude=SC2016 .ci/run $(find Scripts Plugins -name '*.sh')
[ ! -d .github/workflows ] || run_check actionlint

for directory in Sources/*/Assets Extension; do
    scripts=$(find "$directory" -name '*.js' -o -name '*.d.ts' 2>/dev/null)
    if [ -f "$directory/tsconfig.json" ]; then
        run_check tsc --project "$directory"
    elif [ -n "$scripts" ]; then
        # shellcheck disable=SC2086
        run_check tsc --allowJs --checkJs --noEmit --strict --target es2022 --module es2022 --lib es2022,dom,dom.iterable $scripts
    fi
done

for script in Scripts/check_*; do
    case $script in
    *.py) run_check python "$script" ;;
    *.sh) run_check sh "$script" ;;
    esac
done
exit $status
