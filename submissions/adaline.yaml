sample-01-good: {score: [100, 100], passed: true, pending: false, run: finished}
sample-02-whole-batch:
  passed: false
  checks: {adapt.exact: failed, gd.exact: passed, gdm.exact: failed, rprop.exact: failed}
  says: {adapt.exact: "0.0017176] is right", gdm.exact: Numbers that differ, rprop.exact: No function}
sample-03-typed-answer:
  score: [0, 15]
  passed: false
  checks: {gd.exact: failed, gdm.exact: failed}
  says: {gd.exact: Anything}
