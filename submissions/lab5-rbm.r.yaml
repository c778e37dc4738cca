sample-21-r-package: {score: [0, 0], pending: true, says: {hold.language: not supported}}
sample-22-r-weights: {score: [90, 90], passed: true, pending: false, checks: {single.reconstruction: passed, stack.reconstruction: passed}}
