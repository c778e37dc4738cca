sample-21-r-handout-style: {score: [80, 90], passed: true, run: finished, checks: {som.map: passed, som.clusters: passed}}
