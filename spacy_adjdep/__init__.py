"""Japanese adjective dependency."""
