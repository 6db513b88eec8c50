#!/usr/bin/env bash
# Times the tasks that `hashlife bench --suite` does not cover, beside bgolly where it can do them, and checks
# their answers. Usage: bench/tasks.sh FOLDER [GROUP...]
# FOLDER holds the large patterns that the golly package lacks (see docs/performance.md).
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
hashlife=${HASHLIFE:-$root/build/hashlife}
golly=${HASHLIFE_GOLLY_PATTERNS:-/usr/share/golly/Patterns}
large=$(cd "${1:?usage: bench/tasks.sh FOLDER [small loading counts rules grids caps scaling research catalysts streams gemini device]}" && pwd)
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
[[ -x /usr/bin/time ]] || { echo "this needs GNU time (the package 'time')" >&2 && exit 2; }

# measure LABEL EXPECTED COMMAND...: prints seconds and peak memory; the output must contain EXPECTED.
measure() {
  local label=$1 expected=$2 start seconds
  shift 2
  start=$EPOCHREALTIME
  /usr/bin/time -q -o peak -f %M "$@" >output || [[ $? == 3 && $* == *--time-limit* ]] || exit
  [[ -s output || $* != *--time-limit* ]] || { printf '%-58s unfinished\n' "$label" && return; }
  seconds=$(awk "BEGIN { print $EPOCHREALTIME - $start }")
  grep -qF -- "$expected" output || { echo "WRONG: $label does not give $expected" >&2 && exit 1; }
  printf '%-58s %9.3f s %6d MiB\n' "$label" "$seconds" $(($(<peak) / 1024))
}

race() { "$hashlife" bench --quiet "$@" | sed '/^$/,$d'; }

soup() {
  awk -v side="$1" 'BEGIN { srand(1); for (y = 0; y < side; y++) { for (x = 0; x < side; x++) printf(rand() < 0.5 ? "b" : "o"); print "$" } print "!" }'
}

small() {
  measure "Gosper gun to 1e12" 166666666713 "$hashlife" run "$root/patterns/guns/gosper-gun.rle" --gens 1e12 --json
}

loading() {
  local file copies=()
  "$hashlife" convert -q "$large/caterpillar.mc.gz" -o caterpillar.rle >output
  for file in "$large/caterpillar.mc.gz" caterpillar.rle; do
    measure "load ${file##*/}" 11,967,399 "$hashlife" info "$file"
    measure "  bgolly" 11,967,399 bgolly -a HashLife -M 8000 -m 0 "$file"
  done
  for i in 1 2 3 4 5 6 7 8 9; do copies+=("$large/caterpillar.mc.gz" --shift "$((i * 5003)),$((i * 7))"); done
  "$hashlife" combine -q "$large/caterpillar.mc.gz" "${copies[@]}" -o ten.rle >output
  measure "load ten caterpillars, RLE" 119,673,990 "$hashlife" info ten.rle
}

counts() {
  local file count
  for file in "$large/pi.mc.gz" "$golly/HashLife/metacatacryst.mc" "$golly/Life/Breeders/breeder.lif"; do
    for count in 2^30 1e9; do measure "${file##*/} by $count" population "$hashlife" run "$file" --gens $count --threads 1; done
  done
}

rules() {
  local file files
  mapfile -t files < <(find "$golly/Non-Totalistic" -name '*.rle' | sort)
  for file in "${files[@]}"; do
    race "$file" --gens 2^21 --contenders hashlife,bgolly --repeat 1 --time-limit 15 | sed -n 2,3p
  done
}

grids() {
  soup 64 >small.rle
  soup 1000 >large.rle
  measure "64x64 torus soup to 1e12" population "$hashlife" run -q small.rle --grid T64,64 --gens 1e12
  race large.rle --grid T1000,1000 --gens 5000 --contenders hashlife,quicklife
  for grid in infinite T1000000000,1000000000; do
    measure "Lidka to 1e8 on $grid" 1,623 "$hashlife" run "$root/patterns/methuselahs/lidka.rle" --grid $grid --gens 1e8
  done
}

caps() {
  local entry file count peak
  for entry in "$golly/HashLife/metapixel-p216-gun.mc.gz 2^24" "$golly/HashLife/demonoid-c512-hashlife-friendly.mc.gz 2^24" \
    "$golly/HashLife/"{"unlimited-novelty.mc 2^19","metacatacryst.mc 2^32","gotts-dots.mc 2^56"} \
    "$large/"{"caterpillar.mc.gz 2^8","gemini.mc.gz 2^16","pi.mc.gz 2^30","QGC1.mc.gz 2^13","soup1024.mc.gz 2^13"}; do
    file=${entry% *} count=${entry##* }
    measure "${file##*/} free" digest "$hashlife" run "$file" --gens "$count"
    peak=$(<peak)
    ((peak >= 30 << 10)) || { echo "  a third of that is below the least cap" && continue; }
    measure "  under $((peak / 3072))M" "$(grep digest output)" "$hashlife" run "$file" --gens "$count" --memory $((peak / 3072))M --time-limit 60
    [[ -z ${WITH_BGOLLY:-} ]] || race "$file" --gens "$count" --memory $((peak / 3072))M --contenders bgolly --repeat 1 --time-limit "$WITH_BGOLLY" | sed -n 2p
  done
}

scaling() {
  local count
  for count in 8192 81920; do measure "QGC1 by $count" population "$hashlife" run "$large/QGC1.mc.gz" --gens $count; done
  race "$large/soup1024.mc.gz" --gens 2^13 --contenders hashlife,threads=1,quicklife --repeat 5
}

research() {
  local lidka=$root/patterns/methuselahs/lidka.rle
  measure "period waterbear" '"period":"158","dx":"10","dy":"-46"' "$hashlife" period "$large/waterbear.mc.gz" --json
  measure "period centipede" '"period":"240","dx":"0","dy":"-31"' "$hashlife" period "$large/centipede.mc.gz" --json
  measure "period caterpillar" '"period":"270","dx":"0","dy":"-102"' "$hashlife" period "$large/caterpillar.mc.gz" --json
  measure "period half-baked-knightship" '"period":"2621440","dx":"-3","dy":"-6"' "$hashlife" period "$large/half-baked-knightship.mc.gz" --json
  measure "period --expect, c/512 demonoid" "c/512 diagonal" "$hashlife" period "$golly/HashLife/demonoid-c512-hashlife-friendly.mc.gz" --expect 2097152
  measure "settle Lidka" 29,055 "$hashlife" settle "$lidka"
  measure "salvo, every move of a block by five gliders" '"found":"438"' "$hashlife" salvo --most 5 --json
  measure "series of Lidka, every generation to 100,000" 100000,1623, "$hashlife" series "$lidka" --gens 1e5
  measure "  bgolly QuickLife" "100,000: 1,623" bgolly -a QuickLife -m 100000 -i 1 "$lidka"
  "$hashlife" run "$golly/Life/Breeders/spacefiller.rle" --gens 1e12 -o filled.mc >output
  measure "render spacefiller at 1e12, 1920x1080" 1920x1080 "$hashlife" render "$golly/Life/Breeders/spacefiller.rle" --gens 1e12 --size 1920x1080 -o filled.png
  measure "crop it, of 2.5e23 cells" 500,000 "$hashlife" edit filled.mc --crop 1e10,1e10,1000,1000
  measure "metafy a glider with OTCA tiles" 593,927 "$hashlife" metafy xq4_153 --off "$large/otca_0.mc.gz" --on "$large/otca_1.mc.gz"
  measure "info mersenne-82589933" 2,890,697,946 "$hashlife" info "$large/mersenne-82589933.mc.gz"
}

# shellcheck disable=SC2016 # the dollars are RLE
catalysts() {
  local herschel='o$obo$3o$2bo!' pi='3o$obo$obo!' search=("$hashlife" catalyse --threads 1 --quiet --json)
  measure "catalyse B60" "block 25+24t, block 27+28t, block 43+4" "${search[@]}" "$herschel" --catalyst block --most 3 --window 1..60 --by 60 --recovery 40 --want "$herschel"
  measure "catalyse Fx77" "eater1 30+2 38+2, block 38+34t, eater1 56+2" "${search[@]}" "$herschel" --catalyst block,recovery=40,most=1 --catalyst eater1 --most 3 --transparent 1..1 --window 1..60 --length 60 --want "$herschel" --want-when 77 --quick
  measure "catalyse the Snark" "heart-of-the-snark 40+9" "${search[@]}" 'bo$2bo$3o!' --catalyst block,recovery=80,most=1 --catalyst eater1 --catalyst heart-of-the-snark --most 16 --transparent 1..1 --window 22..23 --length 60 --area -17,-14,46,46 --quick
  measure "catalyse 49P88" "eater1 55+2, eater1 66+2" "${search[@]}" "$pi" --catalyst eater1,recovery=16 --most 6 --window 1..20 --length 70 --rest 20 --want "$pi" --want-at 0,0 --want-when 88 --quick
}

streams() {
  local demonoid=$large/0hd-demonoid-p438852.mc.gz engine
  for engine in auto stream hashlife; do
    measure "0hd Demonoid by 2^19, engine $engine" 27,599 "$hashlife" run "$demonoid" --gens 2^19 --engine $engine
  done
  # Its streams are sparse. Unless they are noticed, it takes ten times as long.
  measure "Orthogonoid by 2^22" 468,835 "$hashlife" run "$large/orthogonoid-synthesis.rle.gz" --gens 2^22
  measure "period --expect, 0hd Demonoid" "65c/438852 diagonal" "$hashlife" period "$demonoid" --expect 438852
}

gemini() {
  measure "one period of Gemini" 846,278 "$hashlife" run "$large/gemini.mc.gz" --gens 33699586 --memory 7G -o later.mc
  "$hashlife" diff "$large/gemini.mc.gz" later.mc --up-to shift
}

device() {
  local on
  for on in cpu opencl; do
    measure "silverfish by 2^13, device $on" 216,212 "$hashlife" run "$large/silverfish.rle.gz" --gens 2^13 --device $on --stats
    awk '/^ *[0-9]+ / { gsub(",", ""); sum += $4 } /^device/ { print "  " $0 } END { print "  squares computed " sum }' output
  done
  [[ $("$hashlife" devices --json) == *'"kind":"gpu"'* ]] || { echo "SKIPPED: the races need a GPU" && return; }
  race "$large/QGC1.mc.gz" --gens 2^18 --contenders bgolly,hashlife,device=gpu,device=cpu --repeat 1 --time-limit 900
  race "$large/camelship-p3948264.mc.gz" "$large/lisp-print-life.mc.gz" --gens 2^25 --contenders device=cpu,hashlife
}

(($#)) || set -- small loading counts rules grids caps scaling research catalysts streams gemini
for group in "$@"; do
  echo "== $group"
  "$group"
done
