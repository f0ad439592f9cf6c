"""Changing a few arcs of a host's parse without breaking its tree."""

from collections.abc import Mapping

from spacy.tokens import Doc

NewArcs = Mapping[int, tuple[int, str]]
"""For each token index, its new head's index and its new label."""


def reattach(doc: Doc, arcs: NewArcs) -> bool:
    """Apply all of the arcs, or none if they would move a root, cross a sentence boundary or close a cycle."""
    changed = {i: arc for i, arc in arcs.items() if arc != (doc[i].head.i, doc[i].dep_)}
    depths = {}
    for i in changed:
        old_path, new_path = _path_to_root(doc, i, {}), _path_to_root(doc, i, changed)
        if not old_path or not new_path or len(old_path) == 1 or old_path[-1] != new_path[-1]:
            return False
        depths[i] = len(new_path)
    # From the top down, so that the parse is a tree after every single step.
    for i in sorted(changed, key=depths.__getitem__):
        head, label = changed[i]
        doc[i].head = doc[head]
        doc[i].dep_ = label
    return True


def _path_to_root(doc: Doc, start: int, arcs: NewArcs) -> list[int] | None:
    path = {start: None}
    current = start
    while (head := arcs[current][0] if current in arcs else doc[current].head.i) != current or current in arcs:
        if head in path:
            return None
        path[head] = None
        current = head
    return list(path)
