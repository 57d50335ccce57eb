#!/bin/sh
# Adds a check's line to the history on the branch `balance-history`, so that it outlives the runner.
#
#   keep-history.sh LINE_FILE COPY
#
# COPY is left holding the whole history. The working tree is not touched. HISTORY_REMOTE names the remote to use.
set -eu

line=$1 copy=$2 remote=${HISTORY_REMOTE:-origin} branch=refs/heads/balance-history
export GIT_AUTHOR_NAME=guardtune GIT_AUTHOR_EMAIL=guardtune@invalid
export GIT_COMMITTER_NAME=guardtune GIT_COMMITTER_EMAIL=guardtune@invalid

[ -s "$line" ] || { echo "there is no line to add, since the check could not run" >&2; exit 1; }

# A push is refused if another job got in first, and then the next try builds on that job's line.
for try in 1 2 3 4 5 6 7 8; do
  if git fetch --quiet "$remote" "$branch" 2>/dev/null; then
    set -- -p FETCH_HEAD
    git show FETCH_HEAD:history.jsonl >"$copy"
  else
    set --
    : >"$copy"
  fi
  cat "$line" >>"$copy"
  tree=$(printf '100644 blob %s\thistory.jsonl\n' "$(git hash-object -w "$copy")" | git mktree)
  commit=$(git commit-tree "$@" -m "Record the balance at $(git rev-parse --short HEAD)" "$tree")
  git push --quiet "$remote" "$commit:$branch" && exit
  sleep "$try"
done
echo "the history could not be pushed; check that this job may write to the repository" >&2
exit 1
