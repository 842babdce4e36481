# This project's own tests. They run with the official CLI and its language hosts.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions: {}

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - uses: pulumi/actions@v7
        with:
          pulumi-version-file: .github/pulumi.version
      - uses: actions/cache@v5
        with:
          path: ~/.cache/pulumi-clusters
          key: programs-${{ matrix.python }}-${{ hashFiles('constraints.txt', 'sandbox/programs.py') }}
      - run: make test
