"""The parameters of a URL that only tell a site where its visitor came from."""

from typing import Final

# A name is listed only if no site uses it to choose a page. So `ref`, which can be a git branch,
# and `source` are not.
_PREFIXES: Final = (b"utm_", b"mtm_", b"pk_", b"hsa_", b"pd_rd_", b"pf_rd_", b"_trk", b"pr_rec_")
_NAMES: Final = frozenset(
    b"gclid gclsrc gad_source gad_campaignid dclid gbraid wbraid srsltid _ga _gl fbclid igshid"
    b" igsh mibextid msclkid twclid ttclid yclid ysclid li_fat_id epik rdt_cid ref_src mc_cid"
    b" mc_eid mkt_tok _hsenc _hsmi __hssc __hstc __hsfp hsctatracking _kx vero_id oly_anon_id"
    b" oly_enc_id s_kwcid ef_id irclickid cjevent spm wt.mc_id wt_mc xtor at_medium at_campaign"
    b" _pos _sid _ss _fid _psq pr_prod_strat pr_ref_pid pr_seq itmprp itmmeta".split()
)


def without_tracking(url: bytes) -> bytes:
    """The other parameters keep their order and spelling: `/a?utm_id=1&n=2#b` gives `/a?n=2#b`."""
    if b"?" not in url:
        return url
    address, hash_sign, fragment = url.partition(b"#")
    path, _, query = address.partition(b"?")
    parameters = query.split(b"&")
    kept = [each for each in parameters if not _is_tracking(each.partition(b"=")[0].lower())]
    if len(kept) == len(parameters):
        return url
    return path + (b"?" if kept else b"") + b"&".join(kept) + hash_sign + fragment


def _is_tracking(name: bytes) -> bool:
    return name in _NAMES or name.startswith(_PREFIXES)
