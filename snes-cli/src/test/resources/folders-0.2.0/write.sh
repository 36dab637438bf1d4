#!/bin/sh
# Writes the run folders in project/ with the released jar. Usage: write.sh /path/to/snes-cli-0.2.0.jar
set -eu
jar=$1
here=$(cd "$(dirname "$0")" && pwd)

# A run folder records where it was begun, so that should be a place that says nothing.
work=/tmp/snes-0.2.0-project
mkdir "$work"
trap 'rm -r "$work"' EXIT
cp "$here"/project/*.sh "$here"/project/*.template "$work"
cd "$work"

tune() {
  name=$1
  shift
  java -jar "$jar" tune --seed 1 --output "$name" "$@"
}
mixed="--var rate=1e-5..1e-1:log --var layers=1..8:int --var kind=sgd,adam,rms --var bias=on,off"

tune mixed $mixed --workers 2 --max-evaluations 40 -- sh model.sh {rate} {layers} {kind} {bias}
tune counts --var layers=1..8:int:start=7 --var kind=sgd,adam,rms --max-evaluations 10 \
  -- sh model.sh 0.002 {layers} {kind} on
tune noisy --var rate=1e-5..1e-1:log --var kind=sgd,adam,rms --noisy --max-evaluations 60 \
  -- sh model.sh {rate} 3 {kind} on {seed}
tune template --var w=0.1..9 --var h=0.1..9 --require 'area>=4' --template box.txt.template \
  --max-evaluations 30 -- sh box.sh box.txt

# The 14th call kills tune, in the middle of the second generation.
rm calls.log
KILL_AT=14 tune killed $mixed --max-evaluations 40 -- sh model.sh {rate} {layers} {kind} {bias} || true

for name in mixed counts noisy template killed; do
  rm -rf "$name/chart.png" "$name/calls" "$here/project/$name"
  cp -r "$name" "$here/project"
done
