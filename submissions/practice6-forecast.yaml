sample-01-unmarked: {passed: true, checks: {forecast.loss: passed}}
sample-02-stopped-early: {passed: false, pending: false}
