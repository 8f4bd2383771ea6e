def test_a_batch_is_shared_and_keeps_its_order(cli):
    assert (
        cli("count", "queens", "n=1..9", "--workers", 2).stdout
        == cli("count", "queens", "n=1..9").stdout
    )
