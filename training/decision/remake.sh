#!/bin/sh
# Remake the weights: sh training/decision/remake.sh DINNER.txt [SPEECH]
# With SPEECH, the rounds are first recorded and heard anew, as a change to the hearing requires.
set -eu
hear() {
  name=$1 rounds=$(mktemp -d)
  shift
  python -m training.decision.spoken "$speech" "$rounds" "$@"
  python -m training.decision.listen "$rounds" "training/decision/data/$name.json.gz"
  rm -r "$rounds"
}
speech=${2:-}
if [ -n "$speech" ]; then
  hear spoken
  hear noisy --room noisy --written 0
  hear chatty --room chatty --written 0
fi
python -m training.decision.fit --remarks "$1"
