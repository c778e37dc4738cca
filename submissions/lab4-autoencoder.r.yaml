sample-21-r-handout-style: {score: [85, 90], passed: true, run: finished, checks: {letters.reconstruction: passed, letters.compression: passed}}
