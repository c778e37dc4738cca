#!/bin/sh
# Installs R with the packages that hand-ins use, from conda-forge, and any more that are named. Safe to run again.
#   sh install.sh [FOLDER [r-PACKAGE...]]
# The grader finds the default folder by itself; for another, set GRADER_R=FOLDER/bin/Rscript.
set -eu

folder=${1:-${XDG_DATA_HOME:-$HOME/.local/share}/grader/r}
[ $# -eq 0 ] || shift

# fpp2 is left out because it holds the withheld ends of the series: packages.R stands in for it.
packages="r-base=4.5 r-jsonlite r-nnet r-neuralnet r-kohonen r-rcpp r-forecast r-ggplot2
  r-caret r-catools r-cluster r-corrplot r-dplyr r-forcats r-gridextra r-knitr r-mass r-metrics
  r-rcolorbrewer r-readr r-readxl r-reshape2 r-tidyr"

conda_forge() {
  if ! command -v micromamba >/dev/null; then
    echo "Installing R needs micromamba: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
    echo "Or put your own R on PATH, after install.packages(c('jsonlite', 'neuralnet', 'RSNNS', 'kohonen', 'forecast'))." >&2
    exit 1
  fi
  micromamba "$@" --yes --quiet --prefix "$folder" --override-channels --channel conda-forge
}

# RSNNS is not built for every R release that the others are; a build for the one before loads as well.
# It is copied in, because a solver that knew of it would go back to that release at the next addition.
add_rsnns() (
  library=$folder/lib/R/library
  folder=$folder/rsnns
  conda_forge create --no-deps r-rsnns
  mv "$folder/lib/R/library/RSNNS" "$library/"
  rm -r "$folder"
)

stamp=$(cksum < "$0")
if [ "$(cat "$folder/grader-stamp" 2>/dev/null)" != "$stamp" ]; then
  # shellcheck disable=SC2086
  conda_forge create $packages
  add_rsnns
  # A job's file system is read-only, so without this cache every job would scan the fonts again.
  "$folder/bin/fc-cache"
  "$folder/bin/Rscript" -e 'for (name in c("jsonlite", "nnet", "neuralnet", "RSNNS", "kohonen")) loadNamespace(name)'
  echo "$stamp" > "$folder/grader-stamp"
fi
[ $# -eq 0 ] || conda_forge install r-base=4.5 "$@"
echo "R is installed in $folder"
