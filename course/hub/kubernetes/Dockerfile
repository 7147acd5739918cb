# A student's image for Zero to JupyterHub. In the project's folder:
#   docker build -f course/hub/kubernetes/Dockerfile -t REGISTRY/stargraphs:0.1.0 .
# Only the wheel passes to the second stage, so the teacher's material is in no layer of the image.
FROM python:3.15-slim AS build
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY widgets widgets
COPY lessons lessons
COPY course/hub course/hub
RUN pip wheel --no-deps --wheel-dir /wheel .

FROM python:3.15-slim
# The version of JupyterHub that the chart runs: its "app version" in `helm search repo`.
ARG JUPYTERHUB=5.5.*
RUN apt-get update \
    && apt-get install -y --no-install-recommends git tini \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /wheel /wheel
RUN pip install --no-cache-dir /wheel/*.whl "jupyterhub==${JUPYTERHUB}" nbgitpuller
RUN useradd --create-home --uid 1000 --gid 100 --shell /bin/bash jovyan
USER 1000
WORKDIR /home/jovyan
ENV HOME=/home/jovyan SHELL=/bin/bash OPENBLAS_NUM_THREADS=1
EXPOSE 8888
ENTRYPOINT ["tini", "-g", "--"]
# The home is a volume that hides whatever the image put there, so lessons are copied at each start.
CMD ["python", "-I", "-m", "stargraphs.hub.server"]
