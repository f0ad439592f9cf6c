"""What translations say about the structure of English compounds (Ziering and van der Plas 2015)."""
