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
      # Caddy's requests arrive from the gateway of the network below, and only they are believed.
      FORWARDED_ALLOW_IPS: ${FOXAPPLE_NETWORK:-172.30.22}.1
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

networks:
  default:
    ipam:
      config:
        - subnet: ${FOXAPPLE_NETWORK:-172.30.22}.0/24
          gateway: ${FOXAPPLE_NETWORK:-172.30.22}.1

volumes:
  data:
  certificates:
  caddy:
