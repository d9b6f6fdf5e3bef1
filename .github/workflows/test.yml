name: test

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    # A teacher's fork is for publishing, so there the tests run only when they are asked for.
    if: github.event_name == 'workflow_dispatch' || !github.event.repository.fork
    # Each of these comes with Chrome; CI=true is set, so a missing browser fails.
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-latest, macos-latest]
        python: ["3.x"]  # the newest
        include:
          - {system: ubuntu-24.04, python: "3.11"}  # the oldest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
          cache: pip
          cache-dependency-path: pyproject.toml
      - run: python start.py test
