sample-01-good: {score: [100, 100], passed: true}
sample-02-flat-pulses: {score: [55, 65], pending: false, checks: {function.loss: passed, pulses.accuracy: partial}}
sample-03-another-variant: {passed: false, checks: {function.loss: failed}, says: {function.loss: variant 4}}
sample-04-no-variant: {pending: true, checks: {hold.variant: review}}
sample-05-interpolation: {score: [0, 0], pending: false, says: {function.loss: No network}}
sample-06-typo: {score: [0, 0], run: failed, says: {runs: linspase}}
