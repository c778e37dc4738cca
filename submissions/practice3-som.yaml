sample-01-own-class:
  score: [96, 96]
  passed: true
  checks: {yeast.map: passed, europe.map: passed, yeast.reported: partial}
sample-02-europe-only:
  passed: false
  checks: {yeast.map: failed, yeast.architecture: failed, europe.scaling: failed}
  says: {yeast.map: No Kohonen map, europe.scaling: Standardise}
sample-03-untrained:
  score: [0, 20]
  passed: false
  says: {yeast.map: lie in one plane, europe.map: copies of rows}
