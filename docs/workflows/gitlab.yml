# Add this to .gitlab-ci.yml, and copy keep-history.sh to .gitlab/keep-history.sh. Set three CI/CD variables:
# GUARDTUNE_GIT and GUARDTUNE_REV to guardtune's git address and the commit to use, and HISTORY_TOKEN, masked and
# protected, to a project access token with the scope `write_repository`.
balance:
  image: rust:1
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  cache:
    key: guardtune-$GUARDTUNE_REV
    paths: [.guardtune/]
    when: always
  script:
    - test -x .guardtune/bin/guardtune || cargo install --locked --root .guardtune --git "$GUARDTUNE_GIT" --rev "$GUARDTUNE_REV" guardtune
    - export PATH="$PWD/.guardtune/bin:$PATH"
    - mkdir guardtune-check
    # A failed check is part of the history too, so its exit code waits until the end.
    - status=0
    - >-
      guardtune check experiments/*.yaml --baseline balance.json
      --markdown guardtune-check/summary.md --junit guardtune-check/junit.xml --benchmark-dir guardtune-check
      --replays guardtune-check/replays --history guardtune-check/line.jsonl --commit "$CI_COMMIT_SHA" || status=$?
    - |
      if [ "${CI_COMMIT_BRANCH:-}" = "$CI_DEFAULT_BRANCH" ] && [ -f guardtune-check/line.jsonl ]; then
        export HISTORY_REMOTE="$CI_SERVER_PROTOCOL://history:$HISTORY_TOKEN@$CI_SERVER_FQDN/$CI_PROJECT_PATH.git"
        sh .gitlab/keep-history.sh guardtune-check/line.jsonl guardtune-check/history.jsonl
        guardtune report guardtune-check/history.jsonl --out guardtune-check/history.html
      fi
    - exit "$status"
  artifacts:
    when: always
    paths: [guardtune-check/]
    reports:
      junit: guardtune-check/junit.xml
