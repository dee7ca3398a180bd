name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, command: bash .ci/run }
          # The linters' verdicts do not depend on the system, so these run the tests alone.
          - { os: macos-latest, command: python3 run.py test }
          - { os: windows-latest, command: python run.py test }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # the tests read earlier releases from git
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux' # Ubuntu's runners otherwise forbid the sandbox's namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: ${{ matrix.command }}
