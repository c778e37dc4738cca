# The image in which hand-ins run. `grader` builds it on first use; by hand:
#   docker build --target python .
# It holds the libraries and the worker's code: no rubric, baseline, solution or data.
ARG BASE_IMAGE=python:3.11-slim
ARG MICROMAMBA_IMAGE=mambaorg/micromamba:2

FROM ${BASE_IMAGE} AS libraries
ENV PATH=/opt/venv/bin:$PATH PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
# PyPI's torch brings gigabytes of CUDA. A wheel that the base image offers comes first, then PyTorch's CPU index.
ARG TORCH=torch==2.13.0
RUN python -m venv /opt/venv \
 && (pip install --no-deps --no-index "$TORCH" \
  || pip install --no-deps --index-url https://download.pytorch.org/whl/cpu "$TORCH")
# The versions that the host has, so that a self-check and the batch train the same weights.
# A host's version that has no build for this image must not leave the teacher without one.
ARG VERSIONS=""
RUN tensorflow=$([ "$(uname -m)" = x86_64 ] && echo tensorflow-cpu || echo tensorflow) \
 && set -- "$TORCH" "$tensorflow" ipython keras matplotlib minisom numpy openpyxl pandas pillow psutil pydantic \
      pyyaml scikit-image scikit-learn scipy seaborn tensorboard tqdm wrapt \
 && printf '%s\n' $VERSIONS > /opt/versions.txt \
 && (pip install --constraint /opt/versions.txt "$@" || pip install "$@")

FROM libraries AS packages
# Python's own images ship no bytecode, and a worker cannot write any.
RUN python -m compileall -q -x '/(test|tests|site-packages|lib2to3)/' "$(python -c 'import os; print(os.path.dirname(os.__file__))')" || true
# A teacher's own additions.
ARG PACKAGES=""
RUN set -f && if [ -n "$PACKAGES" ]; then pip install $PACKAGES; fi

# The worker's code comes last, so that a new version of the grader rebuilds in seconds.
FROM packages AS python
ENV PYTHONPATH=/opt/worker
COPY grader /opt/worker/grader
RUN python -m compileall -q /opt/worker

# R comes after all else: Docker's older builder makes every stage that precedes its target.
FROM ${MICROMAMBA_IMAGE} AS micromamba

FROM ${BASE_IMAGE} AS r-build
COPY --from=micromamba /bin/micromamba /usr/local/bin/
COPY grader/worker/r/install.sh /install.sh
RUN sh /install.sh /opt/r
# A teacher's own additions. The compilers that come with R are half of its size, and no hand-in needs them.
ARG R_PACKAGES=""
RUN set -f && sh /install.sh /opt/r $R_PACKAGES && set +f \
 && cd /opt/r && rm -rf ./*-conda-linux-gnu include lib/gcc libexec/gcc

FROM packages AS r
COPY --from=r-build /opt/r /opt/r
ENV GRADER_R=/opt/r/bin/Rscript PYTHONPATH=/opt/worker
COPY --from=python /opt/worker /opt/worker
