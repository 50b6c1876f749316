# A relay, from the image of the Dockerfile beside this: docker compose -f deploy/relay.compose.yaml up
services:
  relay:
    image: footwork:0.3.0
    entrypoint: [footwork, relay]
    # Put your machine's name in the URL.
    command: [--host, 0.0.0.0, --web, "8080", --web-url, "http://relay.example:8080", --identity, /home/footwork/relay.pem]
    ports: ["47900:47900/udp", "8080:8080/tcp", "8080:8080/udp"]
    volumes: ["identity:/home/footwork"]
    mem_limit: 768m
    restart: unless-stopped
volumes:
  identity:
