FROM python:3.13-slim

WORKDIR /build
COPY . .
RUN pip install --no-cache-dir --constraint constraints.txt ".[postgres]" \
    && useradd --uid 1000 --create-home tussle \
    && install -d -o tussle /data

USER 1000
WORKDIR /data
VOLUME /data
ENV DATABASE_URL=sqlite:////data/tussle.sqlite3 XDG_DATA_HOME=/data

ENTRYPOINT ["tussle"]
CMD ["bot"]
