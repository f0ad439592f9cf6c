"""The command-line parts that `adjdep` and `ncbracket` share."""
