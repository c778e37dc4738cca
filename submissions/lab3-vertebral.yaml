sample-01-good: {score: [100, 100], passed: true}
sample-02-separate-scaler: {passed: true, checks: {diagnosis.confusion-matrix: passed, diagnosis.architecture: passed}}
sample-03-typed-matrix: {checks: {diagnosis.confusion-matrix: passed, diagnosis.reported: failed}, says: {diagnosis.reported: 'you report [15 0 0; 0 25 0; 0 0 38], we get ['}}
sample-04-labels-retyped: {checks: {diagnosis.reported: failed}, says: {diagnosis.reported: disagree with the data set}}
sample-05-random-forest: {score: [0, 0], pending: false, says: {diagnosis.confusion-matrix: No network}}
sample-06-neighbours-and-decoy: {pending: true, passed: false, checks: {diagnosis.confusion-matrix: review}}
sample-07-gives-up-hernia: {passed: false, pending: false, checks: {diagnosis.architecture: passed}}
