# What each sample must get: `passed`, `pending`, `run`, the range of `score`, a check's status, and words of its message.
sample-01-good: {score: [100, 100], passed: true, run: finished}
