services:
  satchel:
    build:
      context: ..
      dockerfile: Containerfile
    restart: unless-stopped
    ports:
      - "7373:7373"
      - "7443:7443"
    environment:
      # The name or the address by which phones reach this computer, which a container cannot see for itself.
      SATCHEL_TLS_NAMES: "${SATCHEL_TLS_NAMES:?set it to the name or the address of this computer}"
    volumes:
      - library:/data
      # - /path/to/books:/books:ro

volumes:
  library:
