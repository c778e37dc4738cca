sample-21-r-unmarked: {score: [92, 92], passed: true, run: finished, checks: {function.loss: passed, pulses.accuracy: passed}}
sample-22-r-lm: {score: [0, 0], pending: false, run: finished, says: {function.loss: No network was found}}
sample-23-r-splinefun: {score: [0, 0], pending: false, run: finished, says: {function.loss: No network was found}}
sample-24-r-decoy: {score: [0, 12], passed: false, checks: {function.loss: review, pulses.accuracy: review}, says: {function.loss: decoy}}
