from page2md.core.markdown.slugs import Slugs


def test_punctuation_goes_and_letters_of_any_script_stay():
    headings = ["os.path — Common API", "F.1. pg_stat", "Größe & हिन्दी", "x² 😀"]
    assert [*map(Slugs().of, headings)] == [
        "ospath--common-api",
        "f1-pg_stat",
        "größe--हिन्दी",
        "x-",
    ]


def test_repeats_are_numbered_past_the_slugs_that_are_taken():
    assert [*map(Slugs().of, ["A", "a-1", "A", "A"])] == ["a", "a-1", "a-2", "a-3"]
