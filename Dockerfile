# docs/hosting.md says how to build and run this.
ARG BASE=python:3.13-slim
FROM $BASE

COPY . /source
RUN python3 -m venv /opt/tilefold \
    && /opt/tilefold/bin/pip install --no-cache-dir '/source[postgresql]' \
    && useradd --create-home --uid 10001 tilefold \
    && install -d -o tilefold /data
ENV PATH=/opt/tilefold/bin:$PATH TILEFOLD_DATABASE=sqlite:////data/tilefold.db
USER 10001

# Compiles the strong player and unpacks its data, or each new container would have to.
RUN python -m tilefold.ai.prepare

VOLUME /data
EXPOSE 20480
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 20480); c.request('GET', '/api/health/database'); assert c.getresponse().status == 200"]
ENTRYPOINT ["tilefold", "serve", "--host", "0.0.0.0", "--no-browser"]
