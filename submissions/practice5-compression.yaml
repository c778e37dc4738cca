sample-01-unmarked: {passed: true, checks: {digits.reconstruction: passed}}
sample-02-no-compression: {passed: false, pending: false}
