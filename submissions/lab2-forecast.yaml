sample-01-unmarked: {passed: true, checks: {forecast.loss: passed}}
sample-02-stopped-early: {passed: false, pending: false}
sample-03-another-variant: {passed: false, pending: false, checks: {forecast.loss: failed}, says: {forecast.loss: answer to variant 0}}
sample-04-average-and-decoy: {passed: false}
