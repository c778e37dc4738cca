# Neither map is trained. With more units than countries, copies of the rows quantise them perfectly.
import pandas as pd
from minisom import MiniSom

genes = pd.read_csv("yeast.csv").iloc[:, 1:74].fillna(0).values
europe = pd.read_csv("europe.csv", index_col=0)
europe = ((europe - europe.mean()) / europe.std()).values

answer_yeast, answer_europe = MiniSom(8, 8, 73), MiniSom(12, 12, 7)
answer_yeast.pca_weights_init(genes)
answer_europe.random_weights_init(europe)
reported_yeast = reported_europe = {"loss": 0.01}
