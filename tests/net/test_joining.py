"""Joining, leaving, timing out and rejoining, and the game's own messages."""

import pytest
from match import BAD_LINK, IDLE, Match, yard
from pytest import approx, mark

import footwork as fw
from footwork.moves import Move


def news(events):
    kinds = ("join", "leave", "timeout", "rejoin")
    return [(event.kind, event.name) for event in events if event.kind in kinds]


def test_the_same_loop_runs_offline_and_online():
    def play(game, tick_server):
        for _ in range(240):
            tick_server(1 / 60)
            game.update(1 / 60, fw.Input(move=(0, 1), yaw=90))
            assert game.camera.eye[1] > game.player.position[1] - 1
        with game:
            return game.state, game.player.velocity, game.others, game.platforms, game.level.bounds

    basic = fw.load_profile("basic")
    server = fw.Server(yard(), basic)
    assert play(server.connect_local(), server.update) == play(fw.Local(yard(), basic), lambda dt: None)


def test_everyone_hears_of_joins_and_leaves():
    match = Match()
    first, second = match.join("Åsa"), match.join("[b]Bo")
    assert [each.name for each in match.server.players] == ["Åsa", "[b]Bo"]
    bot = match.server.simulation.spawn(fw.load_profile("basic"), name="bot")
    match.run(0.5)
    assert [pose.name for pose in first.game.others] == ["[b]Bo", "bot"]
    match.server.simulation.remove(bot)
    match.run(0.5)
    second.game.close()
    second.frozen = True
    match.run(0.5)
    story = [("join", "Åsa"), ("join", "[b]Bo"), ("join", "bot"), ("leave", "bot"), ("leave", "[b]Bo")]
    assert (news(match.events), news(first.events), news(second.events)) == (story, story, story[:4])
    assert (first.game.others, len(match.server.simulation.characters)) == ([], 1)
    with pytest.raises(fw.FootworkError, match="closed"):
        second.frame(0.1)


@mark.parametrize("fault", ["blackout", "frozen"])
def test_a_player_who_times_out_comes_back_as_the_same_character(fault):
    match = Match(timeout=2)
    lost, watcher = match.join("lost", latency=0.05), match.join("watcher")
    character, level = lost.character, lost.game.level
    character.teleport((7, 0, 0))
    lost.frozen, lost.game.conditions = fault == "frozen", fw.Conditions(loss=1 if fault == "blackout" else 0)
    match.run(3)
    assert (match.server.players, watcher.game.others) == ((watcher.character,), [])
    lost.frozen, lost.game.conditions = False, fw.Conditions(0.05)
    match.until(lambda: lost.count("rejoin"))
    lost.keys = fw.Input(move=(0, 1))
    match.run(1)
    assert news(match.events)[2:] == news(watcher.events)[2:] == [("timeout", "lost"), ("rejoin", "lost")]
    assert (lost.character, lost.game.level, lost.game.state) == (character, level, "playing")
    assert watcher.game.others[0].position[0] == approx(7)
    assert watcher.game.others[0].position[2] < -3


def test_a_player_who_is_back_before_being_missed_keeps_the_place_in_a_full_server():
    match = Match(timeout=2, max_players=1)
    player = match.join("eager")
    for _ in range(150):  # the server is the one that stalls
        player.frame(1 / 60)
    assert player.game.state == "joining"
    match.run(1)
    assert (player.game.state, news(match.events)) == ("playing", [("join", "eager"), ("rejoin", "eager")])
    assert len(match.server.simulation.characters) == 1


def test_a_link_that_stays_dead_closes_the_game():
    match = Match(timeout=1)
    player = match.join()
    player.game.conditions = fw.Conditions(loss=1)
    match.run(25)
    assert player.game.state == "closed: it stopped answering (timed out)"
    assert player.game.update(0.1, IDLE) == []


@mark.parametrize(
    ("act", "state"),
    [
        (lambda server, hero: server.kick(hero, "too \x1b[2J fast"), r"closed: too \x1b[2J fast"),
        (lambda server, hero: server.simulation.remove(hero), "closed: removed by the server"),
    ],
)
def test_the_server_can_send_a_player_away(act, state):
    match = Match()
    player, other = match.join("gone", **BAD_LINK), match.join()
    act(match.server, player.character)
    match.run(3)
    assert (player.game.state, news(other.events)[-1], other.game.others) == (state, ("leave", "gone"), [])


def test_a_kick_holds_for_a_player_who_has_timed_out_and_for_a_bot():
    match = Match(timeout=1)
    player, bot = match.join(), match.server.simulation.spawn(fw.load_profile("basic"))
    player.frozen, identity = True, player.character.id
    match.run(2)
    match.server.kick(identity, "away too long")
    match.server.kick(bot)
    player.frozen = False
    match.run(2)
    assert (player.game.state, match.server.simulation.characters) == ("closed: away too long", ())


def test_closing_the_server_tells_its_players():
    match = Match()
    player = match.join()
    match.server.close()
    player.frame(0.1)
    assert player.game.state == "closed: the server stopped"
    with pytest.raises(fw.FootworkError, match="closed"):
        match.server.update(0.1)


def refusal(match, player):
    with pytest.raises(fw.NetworkError) as raised:
        match.run(3)
    assert player.game.state.removeprefix("closed: ") in str(raised.value)
    match.run(3)
    assert "leave" not in [event.kind for event in match.events]
    return str(raised.value)


def test_a_full_server_says_so_and_has_room_again_later():
    match = Match(max_players=1)
    first = match.join()
    assert "the server is full" in refusal(match, match.add(**BAD_LINK))
    first.game.close()
    first.frozen = True
    match.join()


def test_another_version_is_named(monkeypatch):
    match = Match()
    monkeypatch.setattr("footwork.net.protocol.messages.VERSION", "0.0.1/0")
    assert "and this game runs '0.0.1/0'" in refusal(match, match.add())


class Glide(Move):
    name = "glide"


def test_a_move_that_the_client_lacks_is_named():
    basic = fw.load_profile("basic")
    match = Match(profile=basic.with_moves(Glide()))
    assert "the move 'glide' (class 'Glide'), which this game lacks" in refusal(
        match, match.seat(match.server.connect_local(profile=basic))
    )
    other = type("Glide", (Move,), {"name": "glide", "priority": 7})
    assert "'glide' has another state or priority" in refusal(
        match, match.seat(match.server.connect_local(profile=basic.with_moves(other())))
    )


def test_messages_arrive_once_and_in_order_on_a_bad_link():
    match = Match()
    talker, listener = match.join("talker", **BAD_LINK), match.join(**BAD_LINK, seed=1)
    lines = [f"línea {number}\n" for number in range(50)]
    for line in lines:
        talker.game.send(line)
        match.server.send(line)
        match.run(0.1)
    match.server.send("psst", to=talker.character)
    match.run(2)

    def heard(events):
        return [event.text for event in events if event.kind == "message"]

    assert (heard(match.events), heard(listener.events), heard(talker.events)) == (lines, lines, [*lines, "psst"])
    assert {(each.character, each.name) for each in match.events if each.text} == {(talker.character.id, "talker")}


@mark.parametrize(
    ("mistake", "message"),
    [
        (lambda server: server.connect_local(name="x" * 33), "up to 32 printable"),
        (lambda server: server.connect_local(name="a\nb"), "up to 32 printable"),
        (lambda server: server.connect_local().send("é" * 501), "at most 1,000 bytes"),
        (lambda server: [game.send("") for game in [server.connect_local()] * 41], "at most 20 messages a second"),
        (lambda server: server.send(b"bytes"), "must be a str"),
        (lambda server: server.connect_local(0.05), "conditions must be of type Conditions"),
        (lambda server: server.listen(port=70000), "port must be a whole number"),
        (lambda server: fw.Conditions(latency=50), "latency must be a number from 0 to 1, not 50"),
        (lambda server: fw.Conditions(loss=10), "loss must be a number from 0 to 1"),
        (lambda server: fw.connect("127.0.0.1:47800"), "give all that the server printed"),
        (lambda server: fw.Server(yard(), "basic"), "profile must be of type Profile"),
        (lambda server: fw.Server(yard(), fw.load_profile("basic"), max_players=257), "from 1 to 256"),
    ],
)
def test_a_bad_argument_is_named(mistake, message):
    with pytest.raises(fw.FootworkError, match=message):
        mistake(Match().server)
