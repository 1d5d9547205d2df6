from lsadesk import Library


def test_a_maildirs_dotted_folders_stay_searchable_while_the_drive_is_unplugged(folder):
    for box, word in (("Mail", "heron"), ("Mail/.Sent", "otter")):
        for name in ("cur", "new", "tmp"):
            (folder / box / name).mkdir(parents=True)
        (folder / box / "cur/1").write_text(f"From: ann@example.org\nSubject: {word}\n\nAbout the {word}.\n")
    with Library.open(folder) as library:
        assert library.update().status.documents == 2
        folder.rename(folder.with_name("away"))
        assert library.update().status.offline
        assert [hit.path for hit in library.search("otter").keyword] == ["Mail/.Sent/cur/1"]
