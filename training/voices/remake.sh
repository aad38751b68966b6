#!/bin/sh
# Remake the weights in referee/speakers/: sh training/voices/remake.sh SPEECH
# Needs torch, scipy and espeak-ng. A new encoder needs a new format of stored voice: see saved.py.
set -eu
speech=$1 old=$(mktemp -d)
python -m pip install --quiet --no-deps --target "$old" resemblyzer==0.1.4
python -m training.voices.train "$speech"
python -m training.voices.format1 "$speech" "$old/resemblyzer/pretrained.pt"
python -m training.voices.fit "$speech" "$old/resemblyzer/pretrained.pt"
rm -r "$old"
