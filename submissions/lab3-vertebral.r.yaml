sample-21-r-rstudio-on-windows: {score: [80, 90], passed: true, run: finished, checks: {write-up: passed}}
sample-22-r-lda-and-decoy: {score: [0, 15], passed: false, checks: {diagnosis.confusion-matrix: review}, says: {diagnosis.confusion-matrix: decoy}}
