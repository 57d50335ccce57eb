# Copy this to .github/workflows/balance.yml, and keep-history.sh to .github/keep-history.sh.
# Set the repository variables GUARDTUNE_GIT and GUARDTUNE_REV to guardtune's git address and the commit to use.
name: Balance

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - id: cache
        uses: actions/cache@v5
        with:
          path: ~/.cargo/bin/guardtune
          key: guardtune-${{ runner.os }}-${{ vars.GUARDTUNE_REV }}
      - name: Install guardtune
        if: steps.cache.outputs.cache-hit != 'true'
        env:
          GIT: ${{ vars.GUARDTUNE_GIT }}
          REV: ${{ vars.GUARDTUNE_REV }}
        run: cargo install --locked --git "$GIT" --rev "$REV" guardtune
      - name: Check the balance
        run: |
          mkdir guardtune-check
          guardtune check experiments/*.yaml --baseline balance.json \
            --markdown guardtune-check/summary.md --junit guardtune-check/junit.xml --benchmark-dir guardtune-check \
            --replays guardtune-check/replays --history guardtune-check/line.jsonl --commit "$GITHUB_SHA"
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('guardtune-check/summary.md') != '' }}
        run: cat guardtune-check/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: balance
          path: guardtune-check

  # A job of its own, so that a pull request's run never holds a token that can write.
  history:
    needs: check
    if: ${{ !cancelled() && github.event_name == 'push' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: balance
          path: guardtune-check
      - run: sh .github/keep-history.sh guardtune-check/line.jsonl history.jsonl
      - id: cache
        uses: actions/cache/restore@v5
        with:
          path: ~/.cargo/bin/guardtune
          key: guardtune-${{ runner.os }}-${{ vars.GUARDTUNE_REV }}
      - name: Install guardtune
        if: steps.cache.outputs.cache-hit != 'true'
        env:
          GIT: ${{ vars.GUARDTUNE_GIT }}
          REV: ${{ vars.GUARDTUNE_REV }}
        run: cargo install --locked --git "$GIT" --rev "$REV" guardtune
      - run: guardtune report history.jsonl --out history.html
      - uses: actions/upload-artifact@v6
        with:
          name: history
          path: history.html
