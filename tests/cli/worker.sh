#!/bin/sh
# A mock game, in which the chance of a catch is the field of view over 200.
#
# Usage: worker.sh [FAULT [AT]]. The fault strikes at each worker's ATth episode. In the current folder it lists its
# processes in `pids`, what it was sent in `heard`, and each episode that it answered in `played`. The variable SHIFT
# makes it another build, which gives the seeds other outcomes.
fault=${1:-none} at=${2:-1} count=0
echo $$ >>pids
[ "$fault" != unseeded ] || touch played

start_grandchild() {
  sh -c 'echo $$ >>pids; exec sleep 600' &
  until grep -qx $! pids; do sleep 0.01; done
}

misbehave() {
  case $fault in
    crash) start_grandchild; echo "out of memory" >&2; printf '{"guardtune": "outcome", "id'; exit 7 ;;
    hang) start_grandchild; echo >hung; wait ;;
    stray) setsid sh -c 'echo $$ >>pids; echo >hung; exec sleep 600' & wait ;;
    garble) start_grandchild; echo '{"guardtune": "outcome", "id": nan}' ;;
    stranger) echo "{\"guardtune\": \"outcome\", \"id\": $id, \"seed\": 0.5, $ghost}" ;;
    refuse) echo '{"guardtune": "error", "message": "no level is named yard"}' ;;
    linger) start_grandchild; trap wait EXIT ;;
    aside) echo "{\"guardtune\": \"outcome\", \"id\": $id, \"seed\": $seed, $ghost}" >&2; read -r line ;;
    broken) echo >broken; exit 9 ;;
  esac
}

# Prints a message as an engine might: among logs, behind a prefix, twice, and with Windows' line ends.
say() {
  if [ "$fault" = noisy ]; then
    printf 'Engine v1 \377\376\n{"level": "info"}\n[0.1] Log: %s\r\n%s\n' "$1" "$1"
    echo "shaders compiled" >&2
  else
    echo "$1"
  fi
}

ghost='"ending": "ghost", "episode_time": 12, "chase_times": []'
late='"ending": "ghost", "episode_time": 20, "chase_times": []'
timeout='"ending": "timeout", "episode_time": 2, "chase_times": []'
caught='"ending": "caught", "episode_time": 6.04, "chase_times": [2.5], "warning_time": 0.96, "ended_at": [3, 4.5]'

read -r line
printf '%s\n' "$line" >>heard
say "{\"guardtune\": \"ready\", \"protocol\": ${PROTOCOL:-1}, \"game\": \"${GAME:-mock}\", \"features\": [${FEATURES:-}]}"
while read -r line; do
  printf '%s\n' "$line" >>heard
  [ "$fault" != noisy ] || printf 'got %s\n' "$line"
  id=${line#*\"id\":} seeds=${line#*\"seeds\":[} fov=${line#*\"fov\":}
  id=${id%%,*} seeds=${seeds%%]*} fov=${fov%%[.,]*}
  [ "$fault" != deaf ] || fov=10
  IFS=, place=0
  for seed in $seeds; do
    count=$((count + 1))
    [ "$fault" != broken ] || [ ! -e broken ] || exit 9
    [ "$fault" != poison ] || [ $((seed % 7)) != 0 ] || exit 5
    [ $count != "$at" ] || misbehave
    place=$((place + 1))
    case $fault in
      fixed | jittery) draw=150 ;;
      unseeded) draw=$((($(wc -l <played) + 1) * 7919 % 10007)) ;;
      by_place) draw=$((place * 70)) ;;
      *) draw=$((seed + ${SHIFT:-0})) ;;
    esac
    if [ $((draw % 200)) -lt "$fov" ]; then outcome=$caught; else outcome=$ghost; fi
    [ "$fault" != jittery ] || [ $((count % 2)) = 0 ] || outcome='"ending": "ghost", "episode_time": 12.02, "chase_times": []'
    [ "$fault" != camera ] || [ "$outcome" = "$ghost" ] || outcome='"ending": "caught", "episode_time": 6, "chase_times": [], "warning_time": 2'
    [ "$fault" != early ] || [ "$outcome" = "$caught" ] || outcome=$timeout
    echo "$GUARDTUNE_WORKER $fov $seed" >>played
    say "{\"guardtune\": \"outcome\", \"id\": $id.0, \"seed\": $seed, $outcome}"
    [ "$fault" != twice ] || [ $((seed % 7)) != 0 ] || say "{\"guardtune\": \"outcome\", \"id\": $id, \"seed\": $seed, $late}"
  done
done
