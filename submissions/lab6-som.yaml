sample-01-good: {score: [100, 100], passed: true, pending: false, run: finished}
sample-02-unmarked:
  passed: true
  run: finished
  checks: {som.architecture: passed, som.map: passed, som.scaling: passed, som.clusters: passed, som.reported: failed}
sample-03-hundred-steps:
  passed: false
  checks: {som.map: failed, som.clusters: failed}
  says: {som.map: more steps, som.clusters: No clusters}
sample-04-k-means:
  passed: false
  checks: {som.map: failed, som.clusters: failed, som.reported: failed}
  says: {som.clusters: repeat one column}
