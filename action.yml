name: Grade a neural-network lab
description: Runs the hand-in in a sandbox, measures its network, and reports points and what to try.
branding:
  icon: check-circle
  color: green

inputs:
  lab:
    description: The lab's name, or the path of a rubric. By default, the hand-in's `LAB = "…"` line.
    default: ""
  variant:
    description: By default, the hand-in's `VARIANT = n` line.
    default: ""
  path:
    description: The hand-in's folder or file.
    default: .
  language:
    description: Of the messages and the report, `en` or `ru`.
    default: en
  packages:
    description: More packages to install, separated by spaces.
    default: ""
  python-version:
    description: The Python that runs the hand-in.
    default: "3.11"

outputs:
  result:
    description: For classroom-resources/autograding-grading-reporter.
    value: ${{ steps.grade.outputs.result }}
  score:
    description: The points that are settled.
    value: ${{ steps.grade.outputs.score }}
  max-score:
    description: The lab's points.
    value: ${{ steps.grade.outputs.max-score }}
  passed:
    description: "`true` if the automatic checks are passed. A low score does not fail the step."
    value: ${{ steps.grade.outputs.passed }}
  pending:
    description: "`true` if something waits for the teacher."
    value: ${{ steps.grade.outputs.pending }}
  report:
    description: The path of the HTML report, to upload as an artifact.
    value: ${{ steps.grade.outputs.report }}
  json:
    description: The path of results.json.
    value: ${{ steps.grade.outputs.json }}

# Python runs with -I throughout: the working directory is the student's, and must not be imported from.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - id: plan
      name: Find which libraries the hand-in needs
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        HAND_IN: ${{ inputs.path }}
        LAB: ${{ inputs.lab }}
        PACKAGES: ${{ inputs.packages }}
      run: |
        "$PYTHON" -I "$GITHUB_ACTION_PATH/grader/platforms/install.py" plan "$HAND_IN" "$GITHUB_ACTION_PATH" "$LAB" "$PACKAGES" >> "$GITHUB_OUTPUT"

    - id: environment
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/grader-venv
        key: grader-${{ runner.os }}-${{ steps.plan.outputs.environment-key }}-venv

    - name: Install the grader
      if: steps.environment.outputs.cache-hit != 'true'
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        EXTRAS: ${{ steps.plan.outputs.extras }}
        PACKAGES: ${{ inputs.packages }}
      run: |
        read -ra packages <<< "$PACKAGES"
        "$PYTHON" -I "$GITHUB_ACTION_PATH/grader/platforms/install.py" grader "$RUNNER_TEMP/grader-venv" "$GITHUB_ACTION_PATH" "$EXTRAS" "${packages[@]}"

    # Saved now, since actions/cache saves only after a job that passed, and most of a student's do not.
    - if: steps.environment.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/grader-venv
        key: ${{ steps.environment.outputs.cache-primary-key }}

    - id: r
      if: steps.plan.outputs.r == 'true'
      uses: actions/cache/restore@v4
      with:
        path: ~/.local/share/grader/r
        key: grader-${{ runner.os }}-${{ runner.arch }}-${{ steps.plan.outputs.grader-key }}-r

    - if: steps.plan.outputs.r == 'true' && steps.r.outputs.cache-hit != 'true'
      uses: mamba-org/setup-micromamba@v2
      with:
        init-shell: none

    - name: Install R
      if: steps.plan.outputs.r == 'true' && steps.r.outputs.cache-hit != 'true'
      shell: bash
      run: |
        sh "$("$RUNNER_TEMP/grader-venv/bin/python" -Ic 'from grader.sandbox import r; print(r.INSTALLER)')"

    - if: steps.plan.outputs.r == 'true' && steps.r.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ~/.local/share/grader/r
        key: ${{ steps.r.outputs.cache-primary-key }}

    - id: data
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/grader-data
        key: grader-${{ steps.plan.outputs.data-key }}-data

    - name: Set up the sandbox
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I "$GITHUB_ACTION_PATH/grader/platforms/install.py" sandbox

    - id: grade
      name: Grade
      shell: bash
      env:
        GRADER_CACHE: ${{ runner.temp }}/grader-data
        GRADER_LANGUAGE: ${{ inputs.language }}
        HAND_IN: ${{ inputs.path }}
        LAB: ${{ inputs.lab }}
        VARIANT: ${{ inputs.variant }}
      run: |
        mkdir -p "$GRADER_CACHE"
        "$RUNNER_TEMP/grader-venv/bin/python" -I -m grader.platforms github ${LAB:+--lab "$LAB"} ${VARIANT:+--variant "$VARIANT"} --out "$(mktemp -d "$RUNNER_TEMP/grader-report-XXXXXX")" -- "$HAND_IN"

    - if: steps.data.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/grader-data
        key: ${{ steps.data.outputs.cache-primary-key }}
