import numpy as np

nodes = np.linspace(-10, 10, 100)
answer = np.polynomial.Polynomial.fit(nodes, np.sin(nodes), 17)
