import pandas as pd
from sklearn import neural_network, pipeline, preprocessing

frame = pd.read_csv("wines.csv")
labels = frame.pop("vintage")
steps = (
    preprocessing.RobustScaler(),
    neural_network.MLPClassifier([24], learning_rate_init=1e-7, max_iter=200),
)
model = pipeline.make_pipeline(*steps).fit(frame, labels)
