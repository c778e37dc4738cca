name: Tests
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      GRADER_REQUIRE: bubblewrap,docker,browser,r
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install bubblewrap, R and actionlint
        run: |
          python -I grader/platforms/install.py sandbox
          make r
          micromamba create --yes --prefix "$RUNNER_TEMP/tools" --channel conda-forge actionlint shellcheck
          echo "$RUNNER_TEMP/tools/bin" >> "$GITHUB_PATH"
      - name: Install the grader, with no CUDA
        run: make setup
        env:
          PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
      - name: Fetch the data, without which its tests are skipped
        run: .venv/bin/grader data fetch
        continue-on-error: true
      - run: make lint test

  # All that needs no sandbox: the tests skip, aloud, what a machine lacks.
  portable:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: windows-latest, python: "3.11"}
          - {os: macos-latest, python: "3.13"}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: python -m pip install --editable ".[all,dev]"
      - run: python -m pytest -m "not docker and not bubblewrap"

  # The self-check as a student has it: a new Python, no framework, no fork and no UTF-8 locale.
  student:
    strategy:
      fail-fast: false
      matrix:
        python: ["3.14", "3.15"]
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: python -m pip install .
      - run: python -m pytest tests/selfcheck
        env:
          GRADER_NO_FORK: "1"
          LC_ALL: C
          PYTHONCOERCECLOCALE: "0"
          PYTHONUTF8: "0"

  action:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - run: mkdir work && cp reference/sine.py work/
      - id: lab
        uses: ./
        with:
          lab: sine
          path: work
      - uses: classroom-resources/autograding-grading-reporter@v1
        env:
          LAB_RESULTS: ${{ steps.lab.outputs.result }}
        with:
          runners: lab
