"""Every column of a row, defined once. Reports and docs read these definitions."""

from dataclasses import dataclass
from typing import Literal

Unit = Literal["step", "name", "auc", "share", "people", "Likes", "count", "payoff", "rating"]
# Which way is better for the people in the data.
Better = Literal["higher", "lower", ""]


@dataclass(frozen=True)
class Metric:
    name: str
    label: str  # short enough to head a column
    unit: Unit
    better: Better
    meaning: str


GENERAL = (Metric("step", "step", "step", "", "the step; 0 is the world before anyone acts"),)
TARGETING = (
    Metric("model", "model", "name", "", "the targeter's model"),
    Metric(
        "auc",
        "AUC",
        "auc",
        "",
        "how well scores rank holders of the trait above others; 0.5 is chance",
    ),
    Metric("auc_shadow", "no cloaks", "auc", "", "`auc` if nobody cloaked"),
    Metric(
        "leakage",
        "leakage",
        "auc",
        "lower",
        "`auc`, or 1 − `auc` if that is more: scores that rank holders last give them away too",
    ),
    Metric("targeted", "targeted", "people", "", "people who score above the cutoff"),
    Metric("precision", "precision", "share", "lower", "share of the targeted who have the trait"),
    Metric("exposed", "exposed", "share", "lower", "share of the trait's holders who are targeted"),
    Metric("exposed_shadow", "no cloaks", "share", "", "`exposed` if nobody cloaked"),
    Metric("exposed_ceiling", "ceiling", "share", "", "`exposed` if every target were a holder"),
    Metric(
        "exposed_chance",
        "chance",
        "share",
        "",
        "`exposed` if as many targets were picked at random",
    ),
    Metric(
        "effort",
        "effort",
        "Likes",
        "lower",
        "mean of the fewest Likes that a targeted person must hide to escape",
    ),
    Metric(
        "uncloakable",
        "uncloakable",
        "people",
        "lower",
        "targeted people whom no hiding frees; left out of `effort`",
    ),
    Metric(
        "gave_up",
        "gave up",
        "people",
        "",
        "targeted people for whom a search found no way out; left out of `effort`",
    ),
    Metric(
        "adopters",
        "adopters",
        "people",
        "",
        "people who have taken up cloaking, whether or not they have needed it",
    ),
    Metric("cloakers", "cloakers", "people", "", "people who have cloaked so far"),
    Metric("cloaking", "still", "people", "", "cloakers who still hide or fake something"),
    Metric("hidden", "hidden", "Likes", "lower", "mean number of Likes that cloakers have hidden"),
    Metric("decoys", "decoys", "Likes", "lower", "mean number of decoy Likes that cloakers have"),
    Metric(
        "protected", "protected", "share", "higher", "share of cloakers who are not targeted now"
    ),
    Metric(
        "protected_shadow",
        "no cloaks",
        "share",
        "",
        "`protected`, of the same people, if nobody cloaked",
    ),
    Metric(
        "still_protected",
        "of those",
        "share",
        "higher",
        "`protected` among those who still hide or fake something",
    ),
    Metric(
        "first_protected",
        "first",
        "share",
        "higher",
        "`protected` among those who cloaked at step 1",
    ),
    Metric(
        "caught_unfinished",
        "unfinished",
        "people",
        "lower",
        "targeted cloakers who had not got under the last cutoff",
    ),
    Metric(
        "caught_reranked",
        "re-ranked",
        "people",
        "lower",
        "those who had, but whom the last model catches once it re-ranks",
    ),
    Metric(
        "caught_retrained",
        "retrained",
        "people",
        "lower",
        "those whom only this step's retraining or switch catches",
    ),
    Metric(
        "caught_countered",
        "countered",
        "people",
        "lower",
        "those caught only by remembered Likes or the cloak signal",
    ),
    Metric(
        "displaced",
        "displaced",
        "people",
        "lower",
        "people targeted now who would not be if nobody cloaked",
    ),
    Metric(
        "bystanders", "bystanders", "people", "lower", "displaced people who have never cloaked"
    ),
    Metric(
        "escaped",
        "escaped",
        "people",
        "higher",
        "people not targeted now who would be if nobody cloaked",
    ),
    Metric(
        "user_payoff",
        "users",
        "payoff",
        "higher",
        "mean payoff of a person in the step; being targeted is −1",
    ),
    Metric("user_payoff_shadow", "no cloaks", "payoff", "", "`user_payoff` if nobody cloaked"),
    Metric(
        "cloaker_gain",
        "gain",
        "payoff",
        "higher",
        "a cloaker's mean payoff, less theirs if nobody cloaked",
    ),
    Metric("adopter_gain", "adopters", "payoff", "higher", "the same for all who have taken it up"),
    Metric("holdout_gain", "others", "payoff", "higher", "the same for those who have not"),
    Metric(
        "targeter_payoff",
        "targeter",
        "payoff",
        "",
        "the targeter's payoff in the step, after training costs; a full quota of holders is 1",
    ),
    Metric(
        "targeter_payoff_shadow", "no cloaks", "payoff", "", "`targeter_payoff` if nobody cloaked"
    ),
)
RECOMMENDING = (
    Metric(
        "quality", "quality", "share", "higher", "share of top-10 places that go to a withheld Like"
    ),
    Metric(
        "popular_quality", "popular", "share", "", "`quality` of recommending the most liked items"
    ),
    Metric(
        "coverage",
        "coverage",
        "share",
        "higher",
        "share of honest queries, one for each withheld Like, that are answered",
    ),
    Metric("error", "error", "rating", "lower", "mean error of those answers"),
    Metric(
        "blocked",
        "blocked",
        "share",
        "lower",
        "of honest people who would get some answer, the share whom the rules leave with none",
    ),
)
ATTACKING = (
    Metric("queries", "queries", "count", "", "queries that attackers have made so far"),
    Metric("ratings", "ratings", "count", "", "ratings that attackers have given so far"),
    Metric("accounts", "accounts", "count", "", "fake accounts opened so far"),
    Metric("claims", "claims", "count", "", "claims made so far that one person has certain items"),
    Metric("weak_ties", "weak ties", "people", "lower", "weak ties in the data at this step"),
    Metric(
        "ties_found", "found", "people", "lower", "weak ties whom a correct claim has singled out"
    ),
    Metric("true_alarms", "true", "count", "lower", "claims of a weak tie that do single one out"),
    Metric("false_alarms", "false", "count", "", "claims of a weak tie that do not"),
    Metric(
        "victims",
        "victims",
        "people",
        "lower",
        "people read: 5 or more items, 90% right, clearly better than a guess",
    ),
    Metric(
        "deep_victims", "deep", "people", "lower", "victims of whose items at least half were read"
    ),
    Metric(
        "naive_victims", "naive", "people", "lower", "`victims` of attackers who ignore the rules"
    ),
    Metric(
        "adaptive_victims",
        "adaptive",
        "people",
        "lower",
        "`victims` of the same attackers when they know the rules",
    ),
    Metric("tie_victims", "weak ties", "people", "lower", "victims who were weak ties"),
    Metric(
        "sole_victims",
        "sole raters",
        "people",
        "lower",
        "other victims who alone had rated an item that was probed or read",
    ),
    Metric(
        "heavy_victims",
        "heavy raters",
        "people",
        "lower",
        "other victims among the most active tenth of people",
    ),
    Metric("other_victims", "others", "people", "lower", "victims of none of those three kinds"),
    Metric(
        "leak_precision",
        "right",
        "share",
        "lower",
        "share of all claimed items that the person behind the claim has",
    ),
    Metric(
        "guess_precision",
        "guess",
        "share",
        "",
        "the same share for as many items picked by popularity",
    ),
    Metric(
        "without_victim",
        "without",
        "share",
        "",
        "share of the items read that the same probes still show with the victim taken out",
    ),
    Metric(
        "cloaked_leaked",
        "leaked",
        "Likes",
        "lower",
        "Likes that attackers read while they were cloaked",
    ),
    Metric(
        "rating_error",
        "rating error",
        "rating",
        "higher",
        "mean error of attackers' estimates of their victims' ratings",
    ),
    Metric(
        "rating_guess_error",
        "item mean",
        "rating",
        "",
        "the same for guessing the mean of other people's ratings of the item",
    ),
    Metric(
        "listed", "listed", "people", "", "victims who have an entry in their attacker's directory"
    ),
    Metric("identified", "named", "people", "lower", "victims whom an attacker named correctly"),
    Metric("misnamed", "misnamed", "count", "", "claims that gave someone else's name"),
    Metric(
        "victim_auc",
        "trait AUC",
        "auc",
        "lower",
        "AUC of the targeter's model on what was read of victims outside the panel",
    ),
    Metric(
        "cloaks_undone",
        "undone",
        "people",
        "lower",
        "victims who have cloaked and are untargeted, but score above the cutoff on what was read",
    ),
)
METRICS = {metric.name: metric for metric in GENERAL + TARGETING + RECOMMENDING + ATTACKING}
NUMBERS = {name: one for name, one in METRICS.items() if one.unit not in ("step", "name")}
