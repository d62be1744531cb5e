name: release

on:
  release:
    types: [published]

permissions:
  contents: write

jobs:
  package:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: .ci/package dist
      - name: Judge with what is about to be published
        run: dist/sprague-*-linux judge nim solutions/nim/accepted/modulo.py
      - run: gh release upload "$TAG" dist/*
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
