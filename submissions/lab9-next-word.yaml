sample-01-handout-own-text: {score: [90, 90], passed: true, pending: false, run: finished, checks: {words.accuracy: passed}}
sample-02-too-long-a-text: {passed: false, pending: false, checks: {words.accuracy: partial, words.reported: passed}, says: {words.accuracy: shorter text}}
sample-03-dictionary: {passed: false, pending: false, checks: {words.accuracy: failed, words.reported: failed}}
