#!/usr/bin/env bash
# The other scripts of this folder read this one with "source".

# Takes what is checked, the expected text and the actual one.
expect() {
  if [[ $2 != "$3" ]]; then
    printf 'FAILED: %s\nexpected:\n%s\nactual:\n%s\n' "$1" "$2" "$3" >&2
    exit 1
  fi
  echo "ok: $1"
}
