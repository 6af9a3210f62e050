#!/bin/sh
# Builds a released commit and records it in a folder beside this script. It needs `make tools`.
set -eu
name=${1:?usage: record.sh COMMIT}
cd "$(dirname "$0")/../.."
checkout=$(mktemp -d)
trap 'rm -rf "$checkout"' EXIT
mkdir "$checkout/$name"
git archive "$name" | tar -x -C "$checkout/$name"
go build -C "$checkout/$name" -trimpath -o pcgen ./cmd/pcgen
go test -tags e2e -count=1 ./e2e -run '^TestRecordRelease$' -record-release "$checkout/$name"
