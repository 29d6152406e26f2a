# Two shards on PostgreSQL. Put DISCORD_TOKEN and POSTGRES_PASSWORD in a .env file beside this one.
# One process on SQLite is enough for most hosts: see docs/hosting.md.
name: hexarch

x-environment: &environment
  DISCORD_TOKEN: ${DISCORD_TOKEN:?put the bot's token in .env}
  DATABASE_URL: postgresql://hexarch@database/hexarch
  PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password and put it in .env}
  SHARD_COUNT: "2"

x-shard: &shard
  build: .
  init: true
  env_file: .env # For the other settings, such as LOG_LEVEL.
  restart: unless-stopped
  stop_grace_period: 30s
  volumes:
    - backups:/data
  depends_on:
    database:
      condition: service_healthy

services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: hexarch
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password and put it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets a new database up answers only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=hexarch]
      interval: 5s
      retries: 12

  shard-0:
    <<: *shard
    environment:
      <<: *environment
      SHARD_ID: "0"

  shard-1:
    <<: *shard
    environment:
      <<: *environment
      SHARD_ID: "1"
    depends_on:
      # Discord lets most bots sign in only one shard at a time.
      shard-0:
        condition: service_healthy

volumes:
  backups:
  database:
