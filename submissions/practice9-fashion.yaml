sample-01-unmarked: {passed: true, checks: {clothes.confusion-matrix: passed}, slow: true}
sample-02-too-few-pictures: {passed: false, pending: false, slow: true}
