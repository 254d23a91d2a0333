# UNTESTED: this file has never been run. For a sign-in link: docker compose exec kept kept link
services:
  kept:
    build: .
    restart: unless-stopped
    init: true
    # The host's network, so that the QR code for phones holds an address that they can reach.
    network_mode: host
    environment:
      TZ: ${TZ:-UTC}
    # For a MIDI keyboard:
    # devices: [/dev/snd/seq]
    # group_add: [audio]
    volumes:
      - data:/data
      # Kept runs as user 1000, and sees only what is mounted. Grant these in the web app.
      # - ~/Pictures:/home/kept/Pictures
      # - /media/backup:/media/backup

volumes:
  data:
