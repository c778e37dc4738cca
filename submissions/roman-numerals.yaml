sample-01-unmarked: {passed: true, pending: false, checks: {mlp.confusion-matrix: passed, ward.confusion-matrix: passed, kohonen.map: passed, pnn.confusion-matrix: passed}}
sample-02-perceptron-only: {passed: false, pending: false, checks: {mlp.confusion-matrix: passed, ward.confusion-matrix: failed, kohonen.map: failed, pnn.confusion-matrix: failed}}
sample-03-neighbours: {score: [0, 10], passed: false}
