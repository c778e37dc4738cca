sample-21-r-nnetar: {score: [93, 93], passed: true, run: finished, checks: {forecast.loss: passed, write-up: passed}}
sample-22-r-lm: {score: [0, 0], pending: false, run: finished, says: {forecast.loss: No network was found}}
