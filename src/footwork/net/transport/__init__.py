"""How bytes get there: QUIC, or memory. Only this touches a socket."""
