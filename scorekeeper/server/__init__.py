"""The web server around the app: live streams, the port and the LAN address. Internal."""
