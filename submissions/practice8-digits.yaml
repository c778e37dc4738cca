sample-01-unmarked: {passed: true, checks: {digits.confusion-matrix: passed}}
sample-02-rate-too-small: {passed: false, pending: false}
