"""HTTP and WebSocket routes, and the site that they serve."""
