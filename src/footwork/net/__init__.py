"""Online play. Nothing here knows any particular move, and only `quic` and `listener` touch a socket."""
