sample-01-unmarked: {passed: true, checks: {gate.accuracy: passed}}
sample-02-linear: {passed: false, pending: false}
