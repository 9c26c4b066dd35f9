#!/bin/sh
# check FORMAT SUBMISSION: grades with the bundled program and rubric. The path is absolute.
set -eu
cd "$(dirname "$0")"
[ -x loader ] || chmod +x loader
[ ! -d sdk ] || export PLAYGRADE_BUNDLED_SDK="$PWD/sdk"
results=$(mktemp -d)
trap 'rm -rf "$results"' EXIT

status=0
./loader --library-path "$PWD/lib" ./program check --format "$1" -o "$results" \
  -- "$(cat rubric-name)" "$2" || status=$?
# A failed check is a result. Anything worse must not look like the student's score.
if [ "$status" -gt 128 ]; then
  echo "Playgrade was ended by signal $((status - 128)); the job may need more memory." >&2
fi
if [ "$status" -gt 1 ]; then
  echo "Playgrade could not grade this (status $status), so there is no score. The cause is above." >&2
  exit "$status"
fi
