# Arguments: rate, layers, kind, bias, and a seed if the value is to be noisy. Eight layers fail.
echo "$*" >> calls.log
if [ "$(wc -l < calls.log)" -eq "${KILL_AT:-0}" ]; then kill -9 $PPID; fi
[ "$2" != 8 ] || exit 3
awk -v rate="$1" -v layers="$2" -v kind="$3" -v bias="$4" -v seed="${5:-}" 'BEGIN {
  srand(seed % 1000000)
  noise = seed == "" ? 0 : rand() - 0.5
  printf "%.17g\n", log(rate / 0.002)^2 + (layers - 3)^2 + (kind != "adam") + (bias != "on") + noise
}'
