# From the checkout's root: docker build --file deploy/Dockerfile --tag foxapple .
FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/foxapple \
    && /opt/foxapple/bin/pip install --no-cache-dir "/source[postgres]"

# The page with its engine, with which it works without a network.
RUN python /source/run.py site /opt/foxapple/site

FROM python:3.13-slim
COPY --from=build /opt/foxapple /opt/foxapple
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin foxapple \
    && install --directory --owner foxapple --group foxapple --mode 700 /data

# The kernels are machine code for one processor, so the first start compiles them into /data.
ENV PATH=/opt/foxapple/bin:$PATH FOXAPPLE_HOME=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8022
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8022); c.request('HEAD', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["foxapple", "serve", "--host", "0.0.0.0", "--port", "8022", "--site", "/opt/foxapple/site"]
