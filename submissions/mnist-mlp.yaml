sample-01-handout-style: {passed: true, checks: {digits.loss: passed, digits.confusion-matrix: passed, digits.architecture: passed}, slow: true}
sample-02-convolution: {passed: false, says: {digits.architecture: does not allow}}
