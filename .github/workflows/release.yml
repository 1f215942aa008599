# On a version tag: builds the web zip and the three desktop archives, and pushes them to itch.io if a key is set.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { channel: web, os: ubuntu-24.04, script: web }
          # The older the system that builds it, the more that can run it.
          - { channel: linux, os: ubuntu-24.04, container: "ubuntu:22.04", script: package linux }
          - { channel: windows, os: windows-2025, script: package windows }
          - { channel: macos, os: macos-15, script: package macos }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - name: Install git and rustup in the container
        if: matrix.container
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates curl git
          curl --fail --silent --show-error --proto =https https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: scripts/${{ matrix.script }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.channel }}
          path: dist/silkmaw-${{ matrix.channel }}.zip
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-24.04
    env:
      BUTLER_API_KEY: ${{ secrets.BUTLER_API_KEY }}
      ITCH_PROJECT: ${{ vars.ITCH_PROJECT }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Push with butler
        if: env.BUTLER_API_KEY != ''
        run: |
          : "${ITCH_PROJECT:?Set the repository variable ITCH_PROJECT to USER/GAME}"
          curl --fail --silent --show-error --location --output butler.zip https://broth.itch.zone/butler/linux-amd64/LATEST/archive/default
          unzip -q butler.zip -d butler
          chmod +x butler/butler
          for channel in web linux windows macos; do
            butler/butler push "silkmaw-$channel.zip" "$ITCH_PROJECT:$channel" --userversion "${GITHUB_REF_NAME#v}"
          done
