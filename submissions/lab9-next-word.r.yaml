sample-21-r-keras: {score: [0, 0], pending: true, says: {hold.language: not supported}}
