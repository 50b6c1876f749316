"""The arena as a match: what lies about in it, the keys for it, and what the HUD says."""

import math

from pytest import approx, mark

import footwork as fw
from footwork.game.controls.bindings import Bindings
from footwork.game.controls.mapping import Reading
from footwork.game.loop import FrameLoop
from footwork.game.sessions.solo import Solo

LEVEL, ARENA = fw.load_level("arena"), fw.load_profile("arena")


def those(sim, behavior):
    return [entity for entity in sim.entities if behavior in entity.behaviors]


def visit(entity, seconds):
    sim = fw.Simulation(LEVEL)
    hero = sim.spawn(ARENA, at=(entity.position[0], 0, entity.position[2]))
    if "teleport" in entity.behaviors:  # it must be walked into
        hero.teleport((0.95 * entity.position[0], 0, entity.position[2]))
        hero.velocity = (math.copysign(15, entity.position[0]), 0, 0)
    for _ in range(round(60 * seconds)):
        sim.step()
    return hero


@mark.parametrize(("behavior", "count", "height"), [("launch", 4, 6.0), ("teleport", 2, 4.5)])
def test_each_pad_leads_to_the_roof_and_each_teleporter_to_a_bastion(behavior, count, height):
    heroes = [visit(entity, 3) for entity in those(fw.Simulation(LEVEL), behavior)]
    assert [(hero.grounded, hero.position[1]) for hero in heroes] == [(True, approx(height))] * count


def test_there_are_launchers_and_rounds_for_them():
    found = {item for entity in those(fw.Simulation(LEVEL), "pickup") for item in visit(entity, 0.1).items}
    assert found == {"rocket_launcher", "rockets", "grenade_launcher", "grenades"}


class Playing:
    def __init__(self):
        self.loop = FrameLoop(Solo(fw.Local(LEVEL, ARENA), bots=1), Bindings())
        self.hero = self.loop.game.character
        self.wait(0.3)

    def wait(self, seconds, *keys):
        pressed = tuple(("keys", key) for key in keys)
        for frame in range(round(60 * seconds)):
            self.loop.update(1 / 60, Reading(pressed=pressed if frame == 0 else ()))
        return self.loop.hud()


def test_a_launcher_is_listed_and_in_hand_once_it_is_found_and_r_reloads_it():
    game = Playing()
    assert game.wait(0.1, "4").fight.slots[2:] == [("laser", False), ("", False), ("", False)]
    game.hero.give("grenade_launcher")
    game.hero.give("grenades", 3)
    hud = game.wait(0.1)
    assert (hud.fight.slots[4], hud.fight.ammo, hud.items) == (("grenade launcher", True), "4 / 3", [])
    assert game.wait(0.2, "mouse_left").fight.ammo == "3 / 3"
    assert game.wait(0.2, "r").fight.ammo == "Reloading"
    assert game.wait(1.7).fight.ammo == "4 / 2"
    assert len(game.loop.scene.effects.explosions) == 1
    assert game.wait(0.1, "wheel_up").fight.slots[2] == ("laser", True)


def test_the_hud_has_the_scores_and_then_the_result():
    game = Playing()
    assert [text for text, _ in game.wait(1).round.banner] == ["Orange (you)  0", "4:59", "Blue  0"]
    game.hero.score = 20
    hud = game.wait(0.3)
    assert hud.round.result == ["Orange wins", "Next round in 8"]
    assert [name for name, *_ in hud.scores] == ["Orange: Player 0", "Blue: Bot 1"]
    assert game.wait(8).round.result == []
