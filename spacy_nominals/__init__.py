"""What spacy_adjdep and spacy_ncbracket both need: annotation storage, files, commands, sharded runs."""
