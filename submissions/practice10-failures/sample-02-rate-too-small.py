import pandas as pd
from sklearn import neural_network, pipeline, preprocessing

frame = pd.read_csv("telemetry.csv")
labels = frame.pop("state")
steps = (
    preprocessing.StandardScaler(),
    neural_network.MLPClassifier([24], learning_rate_init=1e-7, max_iter=60),
)
model = pipeline.make_pipeline(*steps).fit(frame, labels)
