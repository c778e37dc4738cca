sample-01-unmarked: {passed: true, checks: {shift.accuracy: passed}}
sample-02-one-unit: {passed: false, pending: false}
