sample-01-good: {score: [100, 100], passed: true}
sample-02-wide-code: {passed: true, checks: {letters.reconstruction: passed, letters.compression: partial}}
sample-03-unreadable: {passed: false, pending: false}
sample-04-skip-connection: {passed: false, checks: {letters.reconstruction: failed, letters.compression: failed}, says: {letters.compression: no compression}}
sample-05-code-as-wide-as-input: {passed: false, checks: {letters.reconstruction: failed, letters.compression: failed}, says: {letters.compression: no compression}}
sample-06-another-variant: {passed: false, says: {letters.reconstruction: variant 0}}
