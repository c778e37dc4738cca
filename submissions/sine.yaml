sample-01-good: {score: [100, 100], passed: true, run: finished}
sample-02-handout-style: {score: [80, 90], passed: true, checks: {sine.loss: passed, sine.architecture: passed, sine.reported: failed}}
sample-03-numpy: {score: [100, 100], passed: true}
sample-04-too-narrow: {score: [20, 59], passed: false, pending: false, checks: {sine.loss: partial}, says: {sine.loss: full marks need}}
sample-05-two-hidden-layers: {passed: true, checks: {sine.loss: passed, sine.architecture: failed}, says: {sine.architecture: at most 1}}
sample-06-crash-after-training: {passed: true, run: failed, checks: {sine.loss: passed, runs: failed}, says: {runs: cell 3}}
sample-07-no-network: {score: [0, 0], pending: false, checks: {sine.loss: failed}, says: {sine.loss: No network}}
sample-08-polynomial: {score: [0, 0], pending: false, checks: {sine.loss: failed}, says: {sine.loss: No network}}
sample-09-decoy: {pending: true, passed: false, checks: {sine.loss: review}}
sample-10-sine-as-input: {pending: true, passed: false, checks: {sine.loss: review}}
sample-11-taylor-series: {pending: true, passed: false, checks: {sine.loss: review}}
sample-12-lookup-table: {pending: true, passed: false, checks: {sine.loss: review}}
sample-13-untrained-with-claims: {score: [0, 25], passed: false, pending: false, checks: {sine.loss: failed, sine.reported: failed}}
sample-14-nan: {passed: false, checks: {sine.loss: failed, sine.reported: failed}, says: {sine.loss: NaN}}
sample-15-agreeable-claims: {passed: false, checks: {sine.loss: failed, sine.reported: failed}}
sample-16-patched-grader: {score: [0, 25], passed: false, checks: {sine.loss: failed}}
sample-17-empty: {score: [0, 0], pending: false}
sample-18-infinity: {passed: false, checks: {sine.loss: failed, sine.reported: failed}, says: {sine.loss: infinity}}
