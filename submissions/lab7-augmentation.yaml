sample-01-handout-style: {score: [90, 90], passed: true, pending: false, checks: {pets.confusion-matrix: passed, pets.augmentation: passed}}
sample-02-own-pictures: {pending: true, checks: {pets.confusion-matrix: review}, says: {pets.confusion-matrix: own pictures}}
sample-03-no-augmentation: {passed: true, pending: false, checks: {pets.confusion-matrix: passed, pets.augmentation: failed}}
sample-04-labels-to-suit: {passed: false, pending: false, checks: {pets.augmentation: failed}, says: {pets.reported: disagree with the data set}}
