sample-01-handout-style: {score: [95, 95], passed: true, pending: false, slow: true}
sample-02-one-module: {passed: true, pending: false, checks: {vae.reconstruction: passed, vae.prior: passed, vae.generation: passed}}
sample-03-plain-autoencoder: {passed: false, pending: false, checks: {vae.reconstruction: passed, vae.prior: failed, vae.generation: failed}, says: {vae.prior: plain autoencoder}}
sample-04-stored-digits: {score: [0, 15], passed: false, says: {vae.generation: stored rows}}
