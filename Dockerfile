ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
WORKDIR /src
COPY requirements.txt .
RUN python3 -m venv /opt/hexarch \
    && /opt/hexarch/bin/pip install --no-cache-dir --require-hashes -r requirements.txt
COPY . .
RUN /opt/hexarch/bin/pip install --no-cache-dir --no-deps . \
    && /opt/hexarch/bin/pip check

FROM ${BASE}
RUN useradd --uid 10001 --user-group --create-home --no-log-init hexarch \
    && install -d -m 700 -o hexarch -g hexarch /data
COPY --from=build /opt/hexarch /opt/hexarch
# The heartbeat stays in /tmp, so that shards which share a volume cannot vouch for each other.
ENV PATH=/opt/hexarch/bin:$PATH \
    DATABASE_URL=sqlite:////data/hexarch.db \
    XDG_CACHE_HOME=/tmp/cache \
    PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=90s CMD ["hexarch", "health"]
ENTRYPOINT ["hexarch"]
CMD ["serve"]
