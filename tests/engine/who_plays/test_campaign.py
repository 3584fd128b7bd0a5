from engine.who_plays import duet_campaign


def test_a_game_that_names_only_one_player_begins_no_campaign(home):
    home.mkdir()
    (home / "history.csv").write_text(
        "game_id,played_at,game,player,won,mission\n"
        "a,2024-01-01,duet,Ann,yes,Prague\n"
        "b,2024-01-02,duet,Bo,yes,Prague\n"
        "b,2024-01-02,duet,Cy,yes,Prague\n"
    )
    assert [found.founders for found in duet_campaign.load_campaigns(home)] == [("Bo", "Cy")]
