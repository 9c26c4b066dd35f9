#!/usr/bin/env bash
# Makes docs/pictures from runs of the games. Run it as ./dev pictures.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export PATH=$root/build/bin:$PATH PLAYGRADE_DB=$scratch/scores.db
pictures=$root/docs/pictures
mkdir -p "$pictures"

for game in sokoban pairs wheel bomberman mario rpg geometry; do
  playgrade run "$game" --bot --seed 1 -o "$game.replay" >/dev/null
done
printf '%s\n' 'tap enter' 'wait 8500ms' | playgrade run typing - --seed 1 -o typing.replay >/dev/null
echo 'wait 1s' |
  playgrade run nano - --firmware "$root/build/firmware/sokoban.elf" -o nano.replay >/dev/null

tiles=()
for shot in sokoban:400 pairs:760 wheel:420 typing:850 bomberman:300 mario:1000 rpg:790 \
  geometry:1900 nano:800; do
  playgrade view "${shot%:*}.replay" --at "${shot#*:}" --size 1280x800 --export "${shot%:*}.png"
  tiles+=("${shot%:*}.png")
done

# This sample fails a check, and so the status is 1.
playgrade check sokoban "$root/build/samples/sokoban/lockout-200ms.elf" >/dev/null || (($? == 1))
playgrade view results/replays/lockout-200ms/debounce.replay --with-controls --export replay.png

playgrade grade sokoban "$root/build/samples/sokoban-canvas.zip" \
  --roster "$root/build/samples/sokoban-canvas.csv" -o class >/dev/null
browser=(chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync
  --disable-background-networking --disable-component-update --user-data-dir="$scratch/browser"
  --hide-scrollbars "--window-size=1100,1300")
((EUID != 0)) || browser+=(--no-sandbox)
"${browser[@]}" --screenshot=class.png "file://$scratch/class/report/index.html" 2>/dev/null
debounced=$(grep -l 'check fail" id="debounce"' class/report/students/*/index.html | sed -n 1p)
"${browser[@]}" --screenshot=student.png "file://$scratch/$debounced" 2>/dev/null
montage class.png student.png -tile 2x1 -geometry 770x910+2+2 -background gray report.png

exec {desk}< <(exec playgrade review class --check paradox --no-browser --by ta 2>/dev/null)
server=$!
read -r address <&"$desk"
"${browser[@]}" --window-size=1280,720 --virtual-time-budget=8000 --screenshot=review.png \
  "$address" 2>/dev/null
kill "$server"
cat <&"$desk" >/dev/null

# A palette keeps them small, and with no dates in them equal runs give equal files.
shrink() { convert "$1" -strip +dither -colors 256 "PNG8:$pictures/$1"; }
montage "${tiles[@]}" -tile 3x3 -geometry 400x250+4+4 -background black games.png
for picture in games replay report review; do shrink "$picture.png"; done
