# Neo4j and graphnlp's command line. docs/how-to/neo4j.md has the commands.
name: graphnlp

services:
  neo4j:
    image: neo4j:2026.10.2-community
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    # The image makes a setting of every NEO4J_ variable, so NEO4J_PASSWORD must not be one here.
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?put a password of 8 or more characters in docker/.env}
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_dbms_security_http__access__control__allow__origin: http://localhost:7474
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline';
        base-uri 'none'; object-src 'none'; frame-ancestors 'none';
        connect-src 'self' ws://localhost:7687 ws://127.0.0.1:7687
      NEO4J_db_tx__log_preallocate: "false"
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_server_http_x__forward_enabled: "false"
      NEO4J_server_http__enabled__modules: BROWSER
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 1g
    volumes:
      - neo4j-data:/data
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:7474"]
      interval: 5s
      timeout: 5s
      retries: 5
      start_period: 2m
    stop_grace_period: 1m

  graphnlp:
    # The profile keeps `up` from starting it; `run` does.
    profiles: [cli]
    build:
      context: ..
      dockerfile: docker/Dockerfile
    user: ${GRAPHNLP_USER:-1000:1000}
    environment:
      GRAPHNLP_GRAPH: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:-}
    volumes:
      - ${PWD:-..}:/work
      - graphnlp-home:/home/graphnlp
    depends_on:
      neo4j:
        condition: service_healthy

volumes:
  neo4j-data:
  graphnlp-home:
