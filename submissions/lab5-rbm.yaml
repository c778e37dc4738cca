sample-01-own-pictures: {score: [100, 100], passed: true, pending: false, run: finished}
sample-02-defaults:
  passed: false
  checks: {single.reconstruction: failed, stack.reconstruction: failed}
  says: {single.reconstruction: learning rate}
sample-03-principal-components:
  passed: false
  checks: {single.reconstruction: failed, single.reported: failed, stack.reconstruction: failed}
  says: {stack.reconstruction: No stack}
