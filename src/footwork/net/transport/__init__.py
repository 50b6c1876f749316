"""How bytes get there: QUIC, memory, or a browser's transports. Only this and the relay touch a socket."""
