"""A tour of every screen on a small phone, by keyboard alone."""

import pytest

from tests.games import play
from tests.players import Member, Player
from tilefold import Game

LOST = [turn.move for turn in play(Game(seed=5), 1000).record.turns]


def test_the_screens_for_choosing(tour):
    tour.walk(
        ["newGame"],
        ["menu", "menu.autoplay"],
        ["rules", "way.layouts"],
        ["way.own", "rows"],
        ["menu.editor", "editor.help"],
        ["nav.settings", "theme"],
        ["set.new", "set.help"],
    )


def test_the_screens_of_power_ups_and_blocks(tour):
    tour.tab.go("?power_ups=on&blocks=5&seed=1")
    tour.walk(["swap"], ["swap", "swap.choose"])
    tour.tab.go("#/rules/own?size=3x3&blocks=4")
    tour.walk(["blocks.tap"])


def test_the_screens_of_the_coach_and_of_past_games(tour):
    tour.tab.press(*LOST[:20])
    tour.walk(["menu", "menu.autoplay", "handOver.ask"], ["cancel", "level.quick"])
    tour.walk(["autoplay.close", "hint", "hint.allEqual"])
    tour.tab.play_at_once(LOST[20:])
    tour.walk(
        ["over"],
        ["review", "review.turningPoints"],
        ["review.next", "review.show", "review.playOut"],
        ["nav.games", "games.keeping"],
        ["statistics", "statistics.none"],
        ["games", "replay", "replay.playOn"],
        ["share", "share.game"],
    )


def test_the_screens_of_a_race(tour):
    tour.walk(
        ["nav.compete", "compete.pitch"],
        ["compete.pitch", "versus.start"],
    )
    tour.tab.go("#/compete/race?rival=computer")
    tour.walk(["ladder"])
    tour.tab.go("#/compete/race?rival=local")
    tour.walk(["versus.start", "race.letters"])
    tour.tab.go("#/compete/race?rival=online")
    tour.walk(
        ["versus.start", "invite.localOnly"],
    )
    Player(tour.tab.url).connect(tour.tab.page.input_value("#invite").split("=")[1])
    tour.walk(["resign"], ["resign", "race.resignSure"], ["resign", "race.lost"])


def test_the_screens_of_a_room(tour):
    tour.walk(["nav.compete", "room.title", "room.hostHelp"], ["room.open", "invite.localOnly"])
    Member(tour.tab.url).join(tour.tab.address.split("/")[-1], "Rival")
    tour.walk(["room.start", "room.stop", "room.stop", "room.download"])
    tour.walk(["room.manage", "room.projectorHelp"], ["back", "room.history", "room.historyHelp"])


@pytest.mark.parametrize("card", ["daily.today", "ranked"])
def test_the_screens_of_the_leaderboards(tour, card):
    tab = tour.tab
    tour.walk(["nav.compete", card, "ranked.leaderboard"], ["play", "ranked.end"])
    tab.wander(16)
    tour.walk(["ranked.end", "ranked.finish", "ranked.post"])
    tour.reach(tab.screen.get_by_role("textbox"))
    tab.page.keyboard.type("Rival\n")
    tour.walk(["ranked.posted"], ["ranked.leaderboard", "ranked.manage"])
