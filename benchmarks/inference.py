"""Training, effort and a step of cloaking, on the largest of the sizes."""

import warnings
from collections.abc import Iterator, Sequence
from statistics import median

import numpy as np
from sklearn.decomposition import TruncatedSVD
from sklearn.linear_model import LogisticRegressionCV
from sklearn.pipeline import Pipeline, make_pipeline

from cloaksim.simulator.arrays import Ints
from cloaksim.simulator.inference.cutoffs import top_cutoff
from cloaksim.simulator.inference.models import LogisticOnSvd
from cloaksim.simulator.inference.scorer import UNCLOAKABLE
from cloaksim.simulator.inference.training import FOLDS, Fit, auc
from sizes import population, start
from timing import Row, agree, repeated, timed

STEPS, HELD_OUT = 10, 10_000


def rows(sizes: Sequence[str]) -> Iterator[Row]:
    world = population(size := sizes[-1])
    likes, labels = world.everything(), next(iter(world.traits.values())) == 1
    held = min(HELD_OUT, world.people // 3)
    training, model = (likes[held:], labels[held:]), LogisticOnSvd()

    def scikit_learn() -> Pipeline:
        regression = LogisticRegressionCV(Cs=model.strengths(), cv=FOLDS, scoring="roc_auc")
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            svd = TruncatedSVD(model.components, random_state=0)
            return make_pipeline(svd, regression).fit(*training)

    ours, fit = timed(lambda: Fit(model, *training, np.random.default_rng(0)))
    theirs, peer = timed(scikit_learn)
    scorer = fit.scorer
    one, other = (
        auc(score(likes[:held]), labels[:held]) for score in (scorer.scores, peer.decision_function)
    )
    agree(one >= other - 0.005, f"AUC {one:.4f} and {other:.4f}")
    against = f"scikit-learn (AUC {other:.3f})"
    yield Row(f"fit lrsvd (AUC {one:.3f}), {size}", ours, against, theirs, at_least=3)

    product, scores = repeated(lambda: likes @ scorer.weights)
    targets = likes[scores > (cutoff := top_cutoff(scores, 0.1))]

    def loop() -> Ints:
        efforts = np.empty(targets.shape[0], int)
        for row in range(len(efforts)):
            own = scorer.weights[targets.indices[targets.indptr[row] : targets.indptr[row + 1]]]
            freed = own.sum() - np.cumsum(np.sort(own)[::-1]) <= cutoff
            efforts[row] = freed.argmax() + 1 if freed.any() else UNCLOAKABLE
        return efforts

    (ours, one), (theirs, other) = repeated(lambda: scorer.efforts(targets, cutoff)), repeated(loop)
    agree(np.array_equal(one, other), "efforts")
    yield Row(f"effort of the targeted, {size}", ours, "a numpy loop", theirs, at_least=3)

    users, targeter = [{"kind": "minimal", "share": 0.6}], {"model": "nb", "response": "static"}
    run = start(size, 0.7, steps=30, auditor={"sample": 0}, users=users, targeter=targeter)
    step = median(timed(run.model.step)[0] for _ in range(STEPS))
    yield Row(f"a cloaking step, {size}", step, "a sparse product", product, at_most=10)
