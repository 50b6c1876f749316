"""The browser's port: a site over HTTP, and links over WebSockets and WebTransport."""
