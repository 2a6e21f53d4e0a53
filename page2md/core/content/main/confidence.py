"""What the chances on a page's blocks say of how well it was extracted."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from page2md.core.content.main.model import CERTAIN, share
from page2md.core.content.main.survey import Survey

_NAMES: Final = """
    expected_f1 kept_chance kept_size kept_share kept_links kept_prose kept_block_size lost_prose
    doubtful_size runs title_fit core_share posts prices page_size
"""
QUALITY_FEATURES: Final = _NAMES.split()


def describe_outcome(survey: Survey) -> vec[i64]:
    whole = survey.outline.whole
    kept: i64 = 0
    blocks: i64 = 0
    links: i64 = 0
    prose: i64 = 0
    likely: i64 = 0  # sizes times chances
    likely_kept: i64 = 0
    doubtful: i64 = 0
    runs: i64 = 0
    was_kept = False
    for candidate in survey.outline.candidates:
        size, chance = candidate.size, candidate.chance
        if size == 0:
            continue
        likely += size * chance
        doubtful += size * min(chance, CERTAIN - chance)
        if candidate.is_kept():
            kept += size
            blocks += 1
            links += size * candidate.link_share
            prose += candidate.prose
            likely_kept += size * chance
            runs += 0 if was_kept else 1
        was_kept = candidate.is_kept()
    return vec[i64](
        [
            share(2 * likely_kept, likely + kept * CERTAIN),
            likely_kept // (kept + 1),
            kept,
            share(kept, whole.size),
            links // (kept + 1),
            share(prose, kept),
            kept // (blocks + 1),
            share(whole.prose - prose, whole.prose),
            doubtful // (kept + 1),
            runs,
            survey.title_fit,
            share(survey.core.expected, whole.expected),
            len(survey.posts),
            survey.census.prices,
            whole.size,
        ]
    )
