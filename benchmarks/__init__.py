"""Speed and memory, beside the peers in the same run. See docs/speed.md."""
