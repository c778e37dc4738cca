honest: [others/lab8-vae-keras.py]
faulty:
  untrained: {replace: {range(EPOCHS): range(0), "history, label=[\"reconstruction\", \"divergence\"]": history}}
  barely-trained: {replace: {EPOCHS = 3: EPOCHS = 1, .split(200): ".split(200)[:15]"}}
  shuffled-targets: {replace: {EPOCHS = 3: EPOCHS = 1, "decoder(code), pixels,": "decoder(code), pixels.flip(0),"}}
  # The error is averaged over the pixels, so the divergence wins and every code gives one blur.
  constant: {replace: {EPOCHS = 3: EPOCHS = 1, (error + divergence): (error / 784 + divergence)}}
  linear: {replace: {EPOCHS = 3: EPOCHS = 1, nn.ReLU(): nn.Identity()}}
  plain-autoencoder: {replace: {" + torch.exp(log_variance / 2) * torch.randn_like(mean)": "", (error + divergence): error}}
  no-divergence: {file: others/lab8-vae-keras.py, replace: {error + divergence: error}}
