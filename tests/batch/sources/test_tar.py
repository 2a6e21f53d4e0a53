import tarfile

import pytest

from page2md import Limits

LONG = "long" * 40 + ".html"


def test_archives_in_a_tar(warc, titles, tar_of, zip_of):
    first, second, third = warc.pages(3)
    wacz = zip_of({"archive/b.warc": second})
    files = {"a.warc.gz": warc.pack([first]), "b.wacz": wacz, "c.tgz": tar_of({"c": third}, "w:gz")}
    assert titles(tar_of(files)) == ["Page 0", "Page 1", "Page 2"]


def test_nesting_is_bounded(read, tar_of):
    data = b"<p>deep"
    for name in ["a.html", *["a.tar"] * 5]:
        data = tar_of({name: data})
    assert read(data)[0]["error"].endswith("archives are nested more than 4 deep")


@pytest.mark.parametrize("format", [tarfile.PAX_FORMAT, tarfile.GNU_FORMAT])
def test_a_link_is_a_page_at_its_own_address(read, piped, tar_of, format):
    files = {
        "a/" + LONG: b"<p><a href=next>next</a>",
        "b/" + LONG: (tarfile.LNKTYPE, "./a/" + LONG),
        "c/soft.html": (tarfile.SYMTYPE, "../b/" + LONG),
        "logo.png": b"\x89PNG",
        "icon.png": (tarfile.LNKTYPE, "logo.png"),
        "outside.html": (tarfile.SYMTYPE, "/etc/hostname"),
    }
    data, root = tar_of(files, "w:gz", format), "https://a.test/"
    for records in (read(data, root_url=root), piped(data, root_url=root)):
        assert [each["markdown"] for each in records] == [
            f"[next]({root}{n}/next)\n" for n in "abc"
        ]


def test_a_link_whose_target_is_out_of_reach_is_an_error(piped, tar_of, three):
    data = tar_of(three | {"3.html": (tarfile.LNKTYPE, "0.html")})
    *_, last = piped(data, limits=Limits(max_spill=0))
    assert last["error"].startswith("./3.html: a link to 0.html, which is not in the tar")


def test_a_run_of_version_1_numbers_the_members_as_it_did(piped, tar_of, zip_of, three):
    late = b'{"text": "%b", "html": "<p>late"}' % (b"x" * 5000)
    data = tar_of({"a.zip": zip_of(three), "b.jsonl": late, "c.html": b"<p>c"})
    assert len(piped(data)) == 5
    assert [each["markdown"] for each in piped(data, is_version_1=True)] == ["c\n"]


@pytest.mark.parametrize(("size", "sound"), [(1700, 1), (1100, 1), (2048, 2), (2000, 2)])
def test_a_cut_off_tar(read, tar_of, three, size, sound):
    records = read(tar_of(three)[:size])
    assert [record["status"] for record in records] == ["ok"] * sound + ["error"]
    assert records[-1]["error"].endswith("the file is cut off")


@pytest.mark.parametrize("name", ["a.jsonl", "a.bin"])
def test_a_cut_in_a_file_that_is_skipped_is_reported_too(titles, tar_of, name):
    assert titles(tar_of({name: b'{"a": 1}\n' * 9000})[:60_000]) == ["error"]


def test_a_damaged_header_costs_its_member(titles, tar_of, three):
    data = bytearray(tar_of(three))
    data[1030] ^= 1
    assert titles(data) == ["Page 0", "error", "Page 2"]
