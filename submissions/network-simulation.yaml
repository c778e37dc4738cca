sample-01-good: {score: [100, 100], passed: true, pending: false, run: finished}
sample-02-static-only:
  passed: false
  checks: {static.exact: passed, batch.exact: partial, sequence.exact: failed, architectures.exact: failed}
  says: {sequence.exact: The call failed}
sample-03-typed-answers:
  score: [0, 15]
  passed: false
  checks: {static.exact: failed, architectures.exact: failed}
