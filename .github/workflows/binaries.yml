# Builds the program for each system, shows that episodes play the same there, and publishes a tag's archives.
name: Binaries

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # In Debian 12, since a binary may need a C library as new as the one that it was built with.
          - {os: ubuntu-latest, name: linux-x86_64, container: "rust:1-bookworm"}
          - {os: macos-latest, name: macos-arm64}
          - {os: macos-15-intel, name: macos-x86_64}
          - {os: windows-latest, name: windows-x86_64, suffix: .exe, flags: -C target-feature=+crt-static}
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    env:
      FOLDER: guardtune-${{ matrix.name }}
      PROGRAM: target/release/guardtune${{ matrix.suffix }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v5
      - name: Test the golden signatures
        run: |
          cargo test --locked --release --lib golden_signatures | tee golden.txt
          grep "1 passed" golden.txt
      - run: cargo build --locked --release
      - name: Tune a new project
        run: |
          "$PROGRAM" init "$RUNNER_TEMP/trial"
          "$PROGRAM" tune "$RUNNER_TEMP/trial/experiment.yaml" --budget 10000 --out "$RUNNER_TEMP/trial/run"
      - name: Pack
        run: |
          mkdir "$FOLDER"
          cp -R "$PROGRAM" README.md CHANGELOG.md LICENSE-* licenses docs configs experiments "$FOLDER"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "$FOLDER.zip" "$FOLDER"; else tar czf "$FOLDER.tar.gz" "$FOLDER"; fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ env.FOLDER }}
          path: ${{ env.FOLDER }}.*

  publish:
    needs: build
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes guardtune-*
