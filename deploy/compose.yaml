# Foxapple behind Caddy, on a Linux server. In this folder:
#   echo FOXAPPLE_HOST=games.example.org > .env
#   docker compose up --build --detach
name: foxapple

x-confined: &confined
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: { driver: local } # it rotates its files

services:
  foxapple:
    <<: *confined
    build: { context: .., dockerfile: deploy/Dockerfile }
    init: true
    command:
      - --public-url
      - https://${FOXAPPLE_HOST:?set it to the server's name, such as games.example.org}${FOXAPPLE_PATH:-}
    env_file: [{ path: .env, required: false }]
    environment:
      # Caddy's requests arrive from Docker's gateway, whose address varies. Believing them all
      # is safe only while the port below is published on loopback alone.
      FORWARDED_ALLOW_IPS: "*"
    ports: ["127.0.0.1:8022:8022"]
    volumes: ["data:/data"]

  caddy:
    <<: *confined
    image: caddy:2
    # Behind a published port, Docker may hide visitors' addresses, and all would share one limit.
    network_mode: host
    cap_add: [NET_BIND_SERVICE]
    environment:
      FOXAPPLE_HOST: ${FOXAPPLE_HOST}
      FOXAPPLE_PATH: ${FOXAPPLE_PATH:-}
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data", "caddy:/config"]

volumes:
  data:
  certificates:
  caddy:
