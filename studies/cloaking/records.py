"""What `reproduce cloaking` finds."""

from ...simulator.results import Document, Record
from ..claims import Claim
from ..estimates import Estimate

MODELS = ("lrsvd", "lr", "nb")  # in the order of the paper's Table 3
DELTA = 0.9  # the paper's: the top 10% are targeted


class Task(Record):
    """A row of Table 1, with the paper's figures where the data imitates them."""

    trait: str
    people: int
    positive: float
    likes: float
    paper: tuple[int, float, int] | None


class Effort(Record):
    """Of the people whom one model targets for one trait. None where there are no such people."""

    trait: str
    model: str
    delta: float
    auc: float
    targeted: int
    uncloakable: int
    effort: Estimate | None
    relative: Estimate | None  # as a share of the person's Likes
    true_positives: Estimate | None
    false_positives: Estimate | None
    gap: Estimate | None  # true less false
    no_dependency: Estimate | None = None  # for the paper's own model and δ
    dependency_gap: Estimate | None = None  # real less no-dependency


class Mean(Record):
    """Over the traits, each counting once, as in the paper's tables."""

    model: str
    delta: float
    auc: float
    effort: float | None
    relative: float | None
    true_positives: float | None
    false_positives: float | None
    no_dependency: float | None


class Curve(Record):
    """A value after hiding 0, 1, 2, ... Likes."""

    name: str
    values: list[float]


class Race(Record):
    """How those who cloaked at step 1 stand at a later step."""

    targeter: str
    margin: float
    step: int
    protected: Estimate | None
    hidden: float | None  # by all cloakers so far


class Reproduction(Document):
    kind: str = "reproduce-cloaking"
    tasks: list[Task]
    skipped: list[str]  # traits with too few people on one side
    efforts: list[Effort]
    means: list[Mean]
    shown_trait: str  # of `probabilities`
    probabilities: list[Curve]  # of two people
    freed: list[Curve]  # for each model, the share of its targets who are out
    race_trait: str
    race: list[Race]
    scorecard: list[Claim]
