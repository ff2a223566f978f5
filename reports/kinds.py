"""Every kind of result, by the `kind` in its summary."""

from .audit import report as audit
from .cloaking import report as cloaking
from .compare import report as compare
from .explain import report as explain
from .game import report as game
from .run import report as run
from .weak_ties import paper, survey

KINDS = {
    str(one.KIND.record.model_fields["kind"].default): one.KIND
    for one in (run, compare, audit, game, explain, survey, cloaking, paper)
}
