sample-21-r-by-hand: {score: [100, 100], passed: true, run: finished}
sample-22-r-notebook: {score: [100, 100], passed: true, run: finished}
sample-23-r-markdown: {score: [90, 90], passed: true, run: finished, checks: {gate.accuracy: passed}}
sample-24-r-formula: {score: [0, 0], pending: false, says: {gate.accuracy: No network was found}}
