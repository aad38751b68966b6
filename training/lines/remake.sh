#!/bin/sh
# Remake the line model: sh training/lines/remake.sh DINNER.txt
set -eu
python -m training.lines.train "$1" --minutes 45
