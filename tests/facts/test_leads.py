import pytest

import page2md
from page2md.facts.settings import Leads, shows_facts


def facts_of(html):
    return page2md.convert(html, base_url="https://a.org/d/", want=[Leads()], exclude="nav").facts


def test_leads_are_absolute_without_fragments_and_not_in_the_json():
    facts = facts_of(
        "<link rel=canonical href=/c><link rel='x NEXT' href=2><link rel=icon href=i>"
        "<nav hidden><a href=b#1></a><a href=./b#2></a><a href=#top></a></nav><iframe src=/f>"
    )
    assert facts.leads.links == ["https://a.org/d/2", "https://a.org/d/b", "https://a.org/f"]
    assert facts.leads.canonical == "https://a.org/c"
    assert facts.to_dict() == {}
    assert not shows_facts([Leads()]) and shows_facts([Leads(), "ids"])


@pytest.mark.parametrize(
    ("content", "target", "delay"),
    [
        ("0;URL='/n'x", "https://a.org/n", 0),
        (" 5.5 , url = n", "https://a.org/d/n", 5),
        ("1 /n", "https://a.org/n", 1),
        ("30", None, 0),
        ("url=/n", None, 0),
        ("1x;url=/n", None, 0),
    ],
)
def test_refresh(content, target, delay):
    unseen = "<noscript><meta http-equiv=refresh content='0;/no'></noscript>"
    leads = facts_of(f'{unseen}<meta http-equiv=Refresh content="{content}">').leads
    assert (leads.refresh, leads.refresh_delay) == (target, delay)
