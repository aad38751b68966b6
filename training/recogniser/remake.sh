#!/bin/sh
# Remake both adapters: sh training/recogniser/remake.sh SPEECH
set -eu
speech=$1 said=$(mktemp -d)
for clips in "piper word 500" "piper name 320" "piper talk 330" "piper command 100" "piper story 70" \
  "flite word 400" "flite talk 300" "flite command 150"; do
  python -m training.recogniser.say "$speech" "$said" $clips
done
train() { python -m training.recogniser.train "$speech" "$said" "referee/models/adapters/$1.safetensors" --model "openai/$1" --minutes "$2" --rank "$3"; }
train whisper-base.en 21 24
train whisper-small.en 44 16
rm -r "$said"
