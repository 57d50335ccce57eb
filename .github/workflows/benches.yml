name: Benchmarks

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: write

concurrency: benchmarks

jobs:
  parts:
    runs-on: ubuntu-latest
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: cargo bench --locked --bench parts -- --output-format bencher | tee parts.txt
      - name: Start the branch that keeps the figures, if there is none
        run: |
          git ls-remote --exit-code origin refs/heads/benchmarks && exit
          start=$(git -c user.name=guardtune -c user.email=guardtune@invalid commit-tree -m Start "$(git mktree </dev/null)")
          git push origin "$start:refs/heads/benchmarks"
      # Shared runners vary too much for a slower figure to fail the build.
      - uses: benchmark-action/github-action-benchmark@v1
        with:
          tool: cargo
          output-file-path: parts.txt
          github-token: ${{ secrets.GITHUB_TOKEN }}
          gh-pages-branch: benchmarks
          auto-push: true
          alert-threshold: 150%
          comment-on-alert: true
          summary-always: true
