"""What `serve` tells those who run many servers: Agones and Prometheus."""
