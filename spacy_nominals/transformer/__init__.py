"""A transformer's second opinion on doubtful phrases. Only `network` and `fitting` import torch."""
