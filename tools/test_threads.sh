#!/usr/bin/env bash
# Grades a small class of every assignment on several threads, with the ThreadSanitizer build.
set -euo pipefail
cd "$(dirname "$0")/.."
export TSAN_OPTIONS=halt_on_error=1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The sanitizer's runtime cannot start among addresses as random as newer kernels make them.
sanitized() { setarch -R "build/threads/$1" "${@:2}"; }

# grade ASSIGNMENT SUBMISSIONS
grade() {
  sanitized bin/playgrade grade "$1" "$2" -j 3 -o "$scratch/$1-results" >/dev/null
  echo "test-threads: no race in grading $1"
}

sanitized tests/grading_batch_tests --gtest_brief=1
grade sokoban build/threads/samples/sokoban-canvas.zip
for example in grading/assignments/*/example; do
  assignment=$(basename "$(dirname "$example")")
  mkdir "$scratch/$assignment"
  for student in a b; do
    cp -r "$example" "$scratch/$assignment/$student"
    cp grading/kits/* "$scratch/$assignment/$student"
  done
  grade "$assignment" "$scratch/$assignment"
done
