name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          cache: npm
      - run: npm run lint
      - run: npm run typecheck
      - name: Validate the agents, skills and plugins
        run: npm run build && node dist/rstack.cjs list --check
      # The other suites need POSIX processes and terminals.
      - if: runner.os == 'Windows'
        run: npx mocha --no-config --require test/support/hooks.js --timeout 60000 "test/core/**/*.test.js"
      - if: runner.os != 'Windows'
        run: npm test
      - if: runner.os != 'Linux'
        run: npm run test:desktop

  everything:
    runs-on: ubuntu-latest
    container:
      image: node:26-bookworm
      # bubblewrap and the loopback-only network need namespaces.
      options: --privileged
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v2
      - run: npm audit --audit-level=high
      - run: bash .ci/run

  packages:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [check, everything]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - run: npm run package && npm pack
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: |
            *.vsix
            *.tgz
