# Binder's own images stop at Python 3.14, so it is given this one.
FROM python:3.15-slim
ARG NB_USER=jovyan
ARG NB_UID=1000
COPY . /source
RUN pip install --no-cache-dir /source jupyterhub && rm -r /source
COPY .binder/jupyter_server_config.json /usr/local/etc/jupyter/
RUN useradd --create-home --uid "${NB_UID}" "${NB_USER}"
USER ${NB_USER}
ENV HOME=/home/${NB_USER} SHELL=/bin/bash OPENBLAS_NUM_THREADS=1
WORKDIR ${HOME}
# The second command makes matplotlib's cache of fonts.
RUN stargraphs copy lessons && python -c "import matplotlib.font_manager"
