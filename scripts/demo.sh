#!/bin/sh
# Grades the sample class on four labs. Takes the `grader` command.
set -eu
grader=$1
python=$(dirname "$grader")/python
sandbox=auto
"$python" -c 'from grader.sandbox import open_sandbox; open_sandbox(workers=1).close()' 2>/dev/null || sandbox=none

for lab in sine lab1-approximation lab3-vertebral lab4-autoencoder; do
  if "$grader" data fetch "$lab" >/dev/null 2>&1; then
    "$grader" grade "submissions/$lab" --lab "$lab" --sandbox "$sandbox"
  else
    echo "Skipped $lab: its data cannot be downloaded here. \`grader data fetch $lab\` says where to put it."
  fi
done
echo "The reports:"
ls -1 "$PWD"/grades/*/index.html
