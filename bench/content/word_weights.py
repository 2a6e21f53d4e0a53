"""Fits the weights of hashed words: a logistic regression over a block and its ancestors."""

import numpy as np
from observe import Observation
from scipy import optimize, sparse, special

from page2md.core.content.main.model import LOGIT_UNIT, SLOTS

FEWEST_HOSTS = 4  # a word that fewer sites use is learnt by heart, not understood
MARKUP_PENALTY = 6.0
TEXT_PENALTY = 2.5
ITERATIONS = 16


class WordProblem:
    """The matrices of all pages, built once. Each fit leaves some of the pages out."""

    def __init__(self, pages: list[Observation]) -> None:
        clues = [page.clues for page in pages]
        self._hosts = [page.example.host for page in pages]
        self._slots = [np.union1d(each.markup.indices, each.own.indices) for each in clues]
        self._sizes = [len(page.rows) for page in pages]
        self._markup = sparse.vstack([each.markup for each in clues], format="csc")
        self._own = sparse.vstack([each.own for each in clues], format="csc")
        self._near = _diagonal([each.near for each in clues])
        self._far = _diagonal([each.far for each in clues])
        self._labels = np.concatenate([page.labels[page.rows] for page in pages])
        self._weights = np.concatenate([page.weights for page in pages])

    def fit(self, is_used: np.ndarray) -> bytes:
        """The model's two word tables."""
        rows = np.flatnonzero(np.repeat(is_used, self._sizes))
        near, far = self._near[rows], self._far[rows]
        labels = self._labels[rows].astype(np.float32)
        weights = self._weights[rows].astype(np.float32)
        used = np.flatnonzero(self._host_counts(is_used) >= FEWEST_HOSTS)
        in_markup = used[used < SLOTS]
        markup, own = self._markup[:, in_markup].tocsr(), self._own[:, used].tocsr()[rows]
        count, far_count = len(used), len(in_markup)  # the unknowns: near and text, then far
        is_markup = np.concatenate([used, in_markup]) < SLOTS
        penalties = np.where(is_markup, MARKUP_PENALTY, TEXT_PENALTY)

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
            misfit = float(weights @ (np.logaddexp(0, logits) - labels * logits))
            gradient = pull(weights * (special.expit(logits) - labels))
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

    def _host_counts(self, is_used: np.ndarray) -> np.ndarray:
        slots: dict[str, list[np.ndarray]] = {}
        for number in np.flatnonzero(is_used):
            slots.setdefault(self._hosts[number], []).append(self._slots[number])
        distinct = [np.unique(np.concatenate(lists)) for lists in slots.values()]
        return np.bincount(np.concatenate(distinct), minlength=2 * SLOTS)


def _diagonal(matrices: list[sparse.csr_array]) -> sparse.csr_array:
    """As `sparse.block_diag`, but without its slow way through coordinates."""
    offsets = np.cumsum([0, *(matrix.shape[1] for matrix in matrices)])
    columns = np.concatenate([m.indices + at for m, at in zip(matrices, offsets, strict=False)])
    lengths = np.concatenate([np.diff(matrix.indptr) for matrix in matrices])
    data = np.concatenate([matrix.data for matrix in matrices])
    starts = np.concatenate([[0], np.cumsum(lengths)])
    parts = (data, columns.astype(np.int32), starts.astype(np.int32))
    return sparse.csr_array(parts, shape=(len(lengths), offsets[-1]))
