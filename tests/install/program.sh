#!/usr/bin/env bash
# usage: program.sh [EMULATOR] PROGRAM
# A copy of the program, alone in a folder whose name is not ASCII, must give the signature's digests, keep a
# checkpoint through Ctrl-C, and serve the viewer.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT
mkdir "$work/生命 ü"
cp "${!#}" "$work/生命 ü"
cd "$work/生命 ü"
program=("${@:1:$#-1}" "./$(basename "${!#}")")

while IFS=$'\t' read -r pattern rule generations engine _ _ digest _; do
  [[ $engine == hashlife ]] || continue
  cp "$root/patterns/$pattern.rle" начало.rle
  "${program[@]}" run начало.rle --rule "$rule" --gens "$generations" --quiet -o 終🙂.mc.gz >/dev/null </dev/null
  [[ -s 終🙂.mc.gz && $("${program[@]}" run 終🙂.mc.gz --gens 0 </dev/null) == *"$digest"* ]] ||
    { echo "${!#} is wrong for $pattern in $rule" >&2 && exit 1; }
done <"$root/tests/cross/signature.tsv"

fail() { echo "${program[*]}: $*" >&2 && exit 1; }
# Until the command in the background has written this file.
await() {
  until [[ -s $1 ]]; do
    kill -0 $! || fail "it ended before it wrote $1"
    sleep 0.1
  done
}
interrupt() {
  local status=0
  kill -INT $!
  wait $! || status=$?
  ((status == 130)) || fail "Ctrl-C gave status $status"
}

# shellcheck disable=SC2016 # the dollars are RLE's
chaos=(run '2obo$b2o$o2bo!' --rule B2/S --time-limit 120 --checkpoint-every 0 --checkpoint точка.mc --gens)
"${program[@]}" "${chaos[@]}" 1e9 >/dev/null 2>&1 </dev/null &
await точка.mc
[[ $("${program[@]}" "${chaos[@]}" 1e9 2>&1 </dev/null) == *"another run is writing"* ]] || fail "there is no lock"
interrupt
"${program[@]}" run точка.mc --gens 1 >/dev/null </dev/null || fail "the checkpoint is not sound"
[[ $("${program[@]}" "${chaos[@]}" 1e9 --memory 10M 2>&1 </dev/null) == *"out of memory"* ]] || fail "there is no cap"

"${program[@]}" view начало.rle --no-open >address 2>/dev/null </dev/null &
await address
[[ $(curl --silent --noproxy '*' "$(<address)about") == *начало.rle* ]] || fail "the viewer does not answer"
interrupt
echo "${!#} passes"
