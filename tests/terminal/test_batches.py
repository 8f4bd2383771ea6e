from pathlib import Path


def test_a_batch_is_shared_and_keeps_its_order(cli):
    assert (
        cli("count", "queens", "n=1..9", "--workers", 2).stdout
        == cli("count", "queens", "n=1..9").stdout
    )


def test_each_of_several_files_is_read(cli):
    Path("one.txt").write_text("4\n")
    Path("two.txt").write_text("5\n6\n")
    records = cli("count", "queens", "-f", "one.txt", "-f", "two.txt", "--json").records
    assert [(each["instance"]["file"], each["count"]) for each in records] == [
        ("one.txt", "2"),
        ("two.txt", "10"),
        ("two.txt", "4"),
    ]
    assert cli("count", "queens", "-f", "one.txt", "-f", "two.txt").stdout.split()[-1] == "16"
    assert "lost.txt" in cli("count", "queens", "-f", "one.txt", "-f", "lost.txt", code=2).stderr
