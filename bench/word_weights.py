"""Fits the weights of hashed words: a logistic regression over a block and its ancestors."""

import numpy as np
from observe import Clues
from scipy import optimize, sparse, special

from page2md.core.content.main.model import LOGIT_UNIT, SLOTS

FEWEST_HOSTS = 4  # a word that fewer sites use is learnt by heart, not understood
MARKUP_PENALTY = 6.0
TEXT_PENALTY = 2.5
ITERATIONS = 12


def fit_words(pages: list[Clues], hosts: list[str]) -> bytes:
    """The model's two word tables."""
    markup = sparse.vstack([page.markup for page in pages], format="csr")
    near = sparse.block_diag([page.near for page in pages], format="csr")
    far = sparse.block_diag([page.far for page in pages], format="csr")
    own = sparse.vstack([page.own for page in pages], format="csr")
    labels = np.concatenate([page.labels for page in pages])
    weights = np.concatenate([page.weights for page in pages])

    used = np.flatnonzero(_host_counts(pages, hosts) >= FEWEST_HOSTS)
    in_markup = used[used < SLOTS]
    markup, own = markup[:, in_markup], own[:, used]
    count, far_count = len(used), len(in_markup)  # the unknowns: near and text weights, then far
    penalties = np.where(np.concatenate([used, in_markup]) < SLOTS, MARKUP_PENALTY, TEXT_PENALTY)

    def pull(errors: np.ndarray) -> np.ndarray:
        gradient = np.concatenate([own.T @ errors, markup.T @ (far.T @ errors)])
        gradient[:far_count] += markup.T @ (near.T @ errors)
        return gradient

    # Common words make the loss steep and rare ones flat; scaling evens that out.
    scales = 1 / np.sqrt(pull(weights) / 4 + penalties)

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        unknowns = scaled * scales
        single = unknowns.astype(np.float32)
        logits = own @ single[:count] + near @ (markup @ single[:far_count])
        logits += far @ (markup @ single[count:])
        misfit = weights @ (np.logaddexp(0, logits) - labels * logits)
        gradient = pull((weights * (special.expit(logits) - labels)).astype(np.float32))
        return misfit + penalties @ unknowns**2 / 2, (gradient + penalties * unknowns) * scales

    start = np.zeros(count + far_count)
    fit = optimize.minimize(
        loss, start, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS}
    )
    found = np.clip(np.round(fit.x * scales * LOGIT_UNIT), -127, 127)
    tables = np.zeros(3 * SLOTS, np.int8)
    tables[np.where(used < SLOTS, 2 * used, SLOTS + used)] = found[:count]
    tables[2 * in_markup + 1] = found[count:]
    return tables.tobytes()


def _host_counts(pages: list[Clues], hosts: list[str]) -> np.ndarray:
    slots: dict[str, list[np.ndarray]] = {}
    for page, host in zip(pages, hosts, strict=True):
        slots.setdefault(host, []).extend([page.markup.indices, page.own.indices])
    distinct = [np.unique(np.concatenate(lists)) for lists in slots.values()]
    return np.bincount(np.concatenate(distinct), minlength=2 * SLOTS)
