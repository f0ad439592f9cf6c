"""The default list: near-certain rules over words and classes, and then rules over the teacher's grades."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress, product
from zlib import crc32

import numpy as np
from scipy.special import expit

from ..decision_list import DecisionList, Rule, Templates
from ..grading import (
    GRADES,
    MAX_GRADE,
    POINTS_PER_GRADE,
    POINTS_PER_LOGIT,
    Grader,
    fit_facts,
    vector_features,
)
from ..knowledge import UNKNOWN, Knowledge
from ..phrases import N1, N2
from .examples import Example, Origin
from .induction import count_rules, without_redundant
from .teacher import Lesson, Teacher

TEMPLATES = (
    "A+N1",
    "A+N2",
    "N1+N2",
    "A+N1+N2.class",
    "A.class+N1",
    "A+N1.class+N2.class",
    "A+N1.class",
    "A+N1.grade",
    "A.class+N1.class+N2.class",
    "A.class+N1.class+N1.grade",
    "N1",
    "A",
)
WHOLE_PHRASE = "A+N1+N2"
# 27 phrases for and none against. In cross-validation, weaker rules did worse than the grades.
MIN_SCORE = 4.0
FOLDS = 4
# How many labelled phrases the teacher's own opinion of a pair of grades is worth.
TEACHER_VOTES = 100
WEIGHTS = {Origin.USER: 3.0, Origin.TREEBANK: 2.0, Origin.BALANCED: 0.7, Origin.RAW: 0.3}


def induce_graded(examples: Sequence[Example], knowledge: Knowledge) -> tuple[DecisionList, Grader]:
    lessons = [
        Lesson(
            knowledge.facts(example.phrase),
            vector_features(example.phrase, knowledge.vectors),
            is_n1=example.side == N1,
            weight=WEIGHTS.get(example.origin, 1.0),
            skewed=example.origin == Origin.BALANCED,
        )
        for example in examples
    ]
    teacher = Teacher(lessons)
    grader = teacher.grader(np.ones(len(lessons), bool))
    pairs = list(zip(lessons, examples, strict=True))
    labelled = [(lesson.facts, example.side) for lesson, example in pairs if example.origin != Origin.RAW]
    *counted, default = count_rules(labelled, TEMPLATES)
    certain = [rule for rule in counted if rule.score >= MIN_SCORE and UNKNOWN not in rule.condition[1]]
    certain.sort(key=lambda rule: (-rule.score, TEMPLATES.index(rule.template)))
    rules = DecisionList([*without_redundant(certain), *_grade_rules(teacher, pairs), default])
    own = [(lesson, example) for lesson, example in pairs if example.origin == Origin.USER]
    return DecisionList([*_exceptions(own, rules, grader), *rules.rules]), grader


def _grade_rules(teacher: Teacher, pairs: Sequence[tuple[Lesson, Example]]) -> list[Rule]:
    """A rule for each pair of grades, counted on phrases that the grading teacher had not seen."""
    folds = np.array([crc32("".join(term.head for term in example.phrase).encode()) % FOLDS for _, example in pairs])
    conditions = Templates([GRADES]).conditions
    counts: Counter[tuple[object, str]] = Counter()
    for fold in range(FOLDS):
        grader = teacher.grader(folds != fold)
        for lesson, example in compress(pairs, folds == fold):
            if example.origin != Origin.RAW:
                counts[conditions(grader.fits(lesson.facts, lesson.features))[0], example.side] += 1
    rules = []
    for n1_fit, n2_fit in product(range(-MAX_GRADE, MAX_GRADE + 1), repeat=2):
        (condition,) = conditions(fit_facts(n1_fit, n2_fit))
        n1, n2 = counts[condition, N1], counts[condition, N2]
        opinion = expit((n1_fit - n2_fit) * POINTS_PER_GRADE / POINTS_PER_LOGIT)
        share = min(0.9999, max(0.0001, round(float(n1 + TEACHER_VOTES * opinion) / (n1 + n2 + TEACHER_VOTES), 4)))
        rules.append(
            Rule(condition, N1, n1, n2, share) if share > 0.5 else Rule(condition, N2, n2, n1, round(1 - share, 4))
        )
    return sorted(rules, key=lambda rule: -rule.probability)


def _exceptions(own: Sequence[tuple[Lesson, Example]], rules: DecisionList, grader: Grader) -> list[Rule]:
    """Rules for those of the user's own phrases that the list would still get wrong."""
    conditions = Templates([WHOLE_PHRASE]).conditions
    wrong = {
        (conditions(lesson.facts)[0], example.side)
        for lesson, example in own
        if rules.decide({**lesson.facts, **grader.fits(lesson.facts, lesson.features)}).label != example.side
    }
    counted = count_rules([(lesson.facts, example.side) for lesson, example in own], [WHOLE_PHRASE])
    return [rule for rule in counted if (rule.condition, rule.label) in wrong]
