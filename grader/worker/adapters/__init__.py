"""One adapter per framework: each translates its models into the network format."""
