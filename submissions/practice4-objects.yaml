sample-01-unmarked: {passed: true, checks: {wines.confusion-matrix: passed}}
sample-02-rate-too-small: {passed: false, pending: false}
