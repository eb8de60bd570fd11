FROM python:3.15-slim

COPY . /src
RUN pip install --no-cache-dir /src

# Compose may run this as any user, who needs a home for compiled code and fetched corpora.
RUN useradd --uid 1000 --create-home graphnlp && chmod 1777 /home/graphnlp
ENV HOME=/home/graphnlp NUMBA_CACHE_DIR=/home/graphnlp/numba
USER graphnlp
WORKDIR /work
ENTRYPOINT ["graphnlp"]
CMD ["--help"]
