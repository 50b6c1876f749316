"""Each starter game is played to its end, alone and by two clients on the bad link."""

import ast
import subprocess
import sys

from match import BAD_LINK, Match
from playing import STARTERS, MeadowPlayer, TemplePlayer, rules_of
from pytest import mark

import footwork as fw

pytestmark = mark.filterwarnings("error")
MEADOW, TEMPLE = rules_of("meadow"), rules_of("temple")


def play_meadow(game, story, done, friend=None):
    keys, kinds = MeadowPlayer(game, story), set()
    friends_keys = friend and MeadowPlayer(friend, story)
    for _ in range(60 * 90):
        if friend:
            friend.input = friends_keys(1 / 60)
        story.notice(events := game.update(1 / 60, keys(1 / 60)))
        kinds |= {event.kind for event in events}
        if done():
            return kinds
    raise AssertionError(f"stuck in level {story.number} at {game.player.position}")


def test_meadow_alone(tmp_path):
    game = fw.Local(MEADOW.load(0), MEADOW.PROFILE)
    kinds = play_meadow(game, MEADOW.Story(game, tmp_path / "game.sav"), lambda: MEADOW.is_ending(game.level))
    assert kinds >= {"pickup", "spring", "stomp", "break", "door_open", "switch_on", "checkpoint", "goal"}
    assert game.player.items.keys() == {"coin"}


def test_meadow_on_a_couch_goes_on_from_its_saved_game(tmp_path):
    def couch():
        game = fw.Local(MEADOW.load(0), MEADOW.PROFILE)
        return game, MEADOW.Story(game, tmp_path / "game.sav"), game.add_player()

    game, story, friend = couch()
    play_meadow(game, story, lambda: story.number == 1 and game.character.home[0] > 20, friend)
    before = [(each.position, dict(each.items)) for each in game.simulation.characters], len(game.simulation.entities)
    game, story, friend = couch()
    story.resume()
    after = [(each.position, dict(each.items)) for each in game.simulation.characters], len(game.simulation.entities)
    assert (story.number, after) == (1, before)
    play_meadow(game, story, lambda: MEADOW.is_ending(game.level), friend)
    story.restart()
    assert (story.number, dict(game.character.items)) == (0, {})


def test_a_damaged_saved_game_is_kept_and_meadow_starts_anew(tmp_path, capsys):
    (tmp_path / "game.sav").write_bytes(b"spoilt")
    story = MEADOW.Story(fw.Local(MEADOW.load(0), MEADOW.PROFILE), tmp_path / "game.sav")
    story.resume()
    assert (story.number, (tmp_path / "game.old").read_bytes()) == (0, b"spoilt")
    assert "game.old" in capsys.readouterr().out


def test_starting_a_level_again_gives_back_only_the_coins_that_were_brought(tmp_path):
    game = fw.Local(MEADOW.load(0), MEADOW.PROFILE)
    story = MEADOW.Story(game, tmp_path / "game.sav")
    game.character.give("coin", 5)
    story.go_to(1)
    game.character.give("coin", 2)
    game.character.give("key")
    story.restart()
    assert (story.number, dict(game.character.items)) == (1, {"coin": 5})


def test_a_friend_who_leaves_with_the_key_leaves_it_behind(tmp_path):
    match = Match(MEADOW.load(1), MEADOW.PROFILE, behaviors=MEADOW.BEHAVIORS)
    host, friend = match.join(), match.join()
    friend.character.teleport(match.server.simulation.entity("key").position)
    match.run(0.5)
    friend.game.close()
    friend.frozen = True
    match.run(0.5)
    MEADOW.Story(match.server, tmp_path / "game.sav").notice(match.events)
    assert dict(host.character.items) == {"key": 1}


def test_meadow_by_two_on_the_bad_link(tmp_path):
    match = Match(MEADOW.load(0), MEADOW.PROFILE, behaviors=MEADOW.BEHAVIORS)
    story, players = MEADOW.Story(match.server, tmp_path / "game.sav"), [match.join(**BAD_LINK, seed=n) for n in (1, 2)]
    for player in players:
        player.keys = MeadowPlayer(player.game, story)

    def ended():
        story.notice(match.events)
        match.events.clear()
        return all(MEADOW.is_ending(player.game.level) for player in players)

    match.until(ended, 90)
    match.run(1)
    coins = [sum(pose.items.get("coin", 0) for pose in [each.game.player, *each.game.others]) for each in players]
    assert coins == [sum(hero.items.get("coin", 0) for hero in match.server.players)] * 2
    assert coins[0] > 5


def is_found(game):
    return any(pose.shown.get("idol.found") for pose in game.entities)


def test_temple_alone_and_then_afresh():
    TEMPLE.lead(game := fw.Local(TEMPLE.load(), TEMPLE.PROFILE))
    keys, kinds = TemplePlayer(game), set()
    for _ in range(60 * 40):
        kinds |= {event.kind for event in game.update(1 / 60, keys(1 / 60))}
        if is_found(game):
            break
    assert kinds >= {"pickup", "swim_start", "door_open", "ledge_start", "glide_start", "found"}, game.player.position
    for _ in range(60 * 11):
        game.update(1 / 60, fw.Input())
    assert (is_found(game), game.player.position, dict(game.player.items)) == (False, (0, 0, 0), {})


def test_a_sentry_hurts_from_the_side_and_is_beaten_from_above():
    sim = fw.Simulation(TEMPLE.load())
    hero, sentry = sim.spawn(TEMPLE.PROFILE, at=(-2, 0, -34)), sim.entity("Sentry")
    for _ in range(110):
        sim.step()
    assert hero.health == 2
    hero.teleport((sentry.position[0], 1.5, sentry.position[2]))
    assert "stomp" in {event.kind for _ in range(20) for event in sim.step()}
    assert (sentry.removed, hero.health) == (True, 2)


def test_a_sentry_goes_round_a_pillar():
    def health(leads):
        game = fw.Local(TEMPLE.load(), TEMPLE.PROFILE)
        if leads:
            TEMPLE.lead(game)
        for _ in range(1500):  # in which its navigator explores
            game.update(1 / 60, fw.Input())
        game.simulation.entity("Sentry").teleport((-5.5, 0.5, -37.2))
        game.character.teleport((-5.5, 0, -34))
        for _ in range(200):
            game.update(1 / 60, fw.Input())
        return game.player.health

    assert (health(False), health(True) < 3) == (3, True)


def test_a_beetle_turns_on_a_hero_that_it_can_walk_to(tmp_path):
    game = fw.Local(MEADOW.load(0), MEADOW.PROFILE)
    story, beetle = MEADOW.Story(game, tmp_path / "game.sav"), game.simulation.entity("beetle")
    story.steer_beetles()
    story.routes[game.level].work(60)
    game.character.teleport((beetle.position[0] + 2, beetle.position[1]))
    ways = []
    for _ in range(35):
        game.update(1 / 60, fw.Input())
        ways.append(beetle.state("beetle").way)
    assert (ways[0], ways[-1]) == (-1, 1)


def test_temple_by_two_on_the_bad_link():
    match = Match(TEMPLE.load(), TEMPLE.PROFILE, behaviors=TEMPLE.BEHAVIORS)
    players = [match.join(**BAD_LINK, seed=seed) for seed in (1, 2)]
    for player in players:
        player.keys = TemplePlayer(player.game)
    match.until(lambda: all(is_found(each.game) and each.game.player.position[2] < -80 for each in players), 60)


@mark.parametrize("rules", [MEADOW, TEMPLE], ids=["meadow", "temple"])
def test_their_behaviours_replay_exactly(rules):
    level = rules.load(1) if rules is MEADOW else rules.load()
    assert fw.check_behavior(rules.BEHAVIORS[0](), level, profile=rules.PROFILE, seconds=5)


@mark.parametrize("file", sorted(STARTERS.glob("*/*.py")), ids=lambda file: f"{file.parent.name}-{file.name}")
def test_a_file_is_short_uses_only_what_is_public_and_sends_nothing(file):
    source = file.read_text(encoding="utf-8")
    nodes = list(ast.walk(ast.parse(source)))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom) and "footwork" in node.module}
    members = {node.attr for node in nodes if isinstance(node, ast.Attribute)} - {"__init__"}
    assert len(source.splitlines()) < 300
    assert modules <= {f"footwork.{name}" for name in ("entities", "moves", "adapters.pygame", "adapters.ursina")}
    assert [name for name in members if name.startswith("_") or name == "send"] == []


def command(*arguments, cwd):
    return subprocess.run([sys.executable, "-m", "footwork", *arguments], cwd=cwd, capture_output=True, text=True)


def test_new_copies_a_game_that_loads_and_replaces_nothing(tmp_path):
    assert command("new", "meadow", "my game", cwd=tmp_path).returncode == 0
    assert len(rules_of("copy", tmp_path / "my game").load(2).objects) > 10
    (tmp_path / "my game" / "rules.py").write_text("mine")
    again = command("new", "temple", "my game", cwd=tmp_path)
    assert (again.returncode, "already has files" in again.stderr) == (1, True)
    assert (tmp_path / "my game" / "rules.py").read_text() == "mine"


@mark.parametrize(("arguments", "words"), [(["new", "medow"], "meadow"), (["new", "temple", "file"], "can't copy")])
def test_a_mistake_gets_one_line(tmp_path, arguments, words):
    (tmp_path / "file").write_text("")
    result = command(*arguments, cwd=tmp_path)
    assert (result.returncode, words in result.stderr, len(result.stderr.splitlines())) == (1, True, 1)
