#!/bin/sh
# Installs bubblewrap where there is no sandbox and this user has the right to. Takes the Python that has grader.
has_sandbox() {
  "$1" -c 'from grader.sandbox import open_sandbox; open_sandbox(workers=1).close()' 2>/dev/null
}

has_sandbox "$1" && exit 0
as_root=
[ "$(id -u)" = 0 ] || as_root="sudo -n"
if ! command -v bwrap >/dev/null && $as_root true 2>/dev/null; then
  echo "Installing bubblewrap, to run hand-ins in a sandbox."
  if command -v apt-get >/dev/null; then
    $as_root apt-get update -qq && $as_root apt-get install -y -qq bubblewrap >/dev/null
  elif command -v dnf >/dev/null; then
    $as_root dnf install -y -q bubblewrap
  fi
fi
has_sandbox "$1" ||
  echo "There is no sandbox here, so the project's own samples will run unconfined. \`grader doctor\` gives the cure."
