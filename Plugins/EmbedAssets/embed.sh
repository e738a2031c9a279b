#!/bin/sh
# Usage: embed.sh DIRECTORY OUTPUT.swift [NAME...]
set -eu
directory=$1
output=$2
shift 2
{
    echo 'import Foundation'
    echo 'enum Assets {'
    echo '    static var names: [String] { encoded.keys.sorted() }'
    echo '    static func data(_ name: String) -> Data? { encoded[name].flatMap { Data(base64Encoded: $0) } }'
    echo '    private static let encoded = [String: String](uniqueKeysWithValues: ['
    for name in "$@"; do
        printf '        ("%s", "%s"),\n' "$name" "$(base64 <"$directory/$name" | tr -d '\n')"
    done
    echo '    ] as [(String, String)])'
    echo '}'
} >"$output"
