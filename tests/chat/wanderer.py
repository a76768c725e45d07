"""A user who wanders through the whole bot, drawn to the buttons that they have tapped least."""

import json
import random
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta

from bot.errors import UserError
from bot.handlers.routes import TAPS
from bot.local.keyboards import Button
from bot.model.conversation import Verb
from tests.files import import_beside, import_now
from tests.world import USER, picture

# Ways in to the bot's screens.
# ">" taps a button if the screen has it, "@" sends a photo, "%" sends a table, "+" lets days pass,
# "&" forwards a message, "~" edits the last one, and "!" finishes the day's reviews, slowly.
OPENINGS = [
    ["/start"],
    ["/help"],
    ["/settings"],
    ["/settings", ">When", ">Algorithm"],
    ["/settings", ">When", ">Algorithm", ">FSRS", ">Retention", "70", ">Move due dates", ">Undo"],
    ["/settings", ">When", ">Algorithm", ">FSRS", ">Retention", "95", ">Move due dates", ">Undo"],
    ["/settings", ">Language"],
    ["/language"],
    ["/add soon {n} | card #soon{n}", "/review #soon{n}", ">Show", ">Easy", "+1", "/review #soon{n}", ">Review ahead"],
    ["/stats"],
    ["/due all"],
    ["/levels"],
    ["/export"],
    ["/share Backlog", "/share", ">Backlog"],
    ["/deleteme"],
    ["/pause"],
    ["/decks"],
    ["/decks", ">Backlog"],
    ["/decks", ">Main", ">Delete"],
    ["/decks Backlog", ">New cards"],
    ["/decks Topic 3", ">Put new cards here"],
    ["/decks Backlog", ">Languages", "German, Russian", "/drill Backlog", ">🔊"],
    ["/review topic"],
    ["/drill topic"],
    ["/exam"],
    ["/exam topic in 3 days"],
    ["/exam Backlog in 3 days", ">Goal"],
    ["/exam Backlog in 3 days", ">Minutes"],
    ["/exam Backlog in 3 days", ">Remove"],
    ["/exam Backlog today", "/exam Main tomorrow"],
    ["/add quiz {n} | card #quiz{n}", "/exam #quiz{n} today", "+1", "/stats", ">Shelve"],
    ["/stats topic"],
    ["/due topic all"],
    ["/export topic"],
    ["/find"],
    ["/find word", ">1"],
    ["/find word", ">1", ">Edit"],
    ["/find word", ">1", ">Move"],
    ["/find word", ">1", ">Reset"],
    ["/find word", ">1", ">Delete"],
    ["/find word", ">1", ">Tags", "extra{n}"],
    ["/find word", ">All"],
    ["/find word", ">All", ">Delete", ">Delete", ">Undo"],
    ["/find word or topic", ">All", ">Add tag", "many::{n}"],
    ["/add tagged {n} | card #gone{n}", "/tags gone{n}", ">Remove"],
    ["/tags"],
    ["/add header {n} | use #include"],
    ["/drill word", ">⋯ More"],
    ["@/add flag {n} | Peru", ">Edit", ">Question"],
    ["/cancel", "@"],
    ["/add fresh {n} | card"],
    ["/cancel", "typed {n} | without a command"],
    ["/cancel", "first {n} | pair", "second {n} | pair"],
    ["/cancel", "Python {n}: the GIL"],
    ["/add known{n} | card", "+1", "known{n}", ">Make a card of it"],
    ["&The treaty of {n} ended a long war. Its terms were negotiated in Osnabrück.", ">1"],
    [
        "&Great adventures happened in {n}. Nobody has heard of it.",
        ">Its words",
        ">adv",
        ">hap",
        ">Make",
    ],
    ["/add typo {n} | crad", "~/add typo {n} | card"],
    ["/add twin | card", "/add twin | card"],
    ["/cancel", "+1", "The capital of Peru lies on the coast"],
    ["/cancel", "list {n} | a\nword 1 | changed {n}"],
    ["/cancel", "list {n} | a\nword 1 | changed {n}", ">Import", ">Update", "+1", ">Undo"],
    ["%word,meaning\nkept {n},a\ngone {n},b", ">Import", "%word,meaning\nkept {n},a", ">Import"],
    ["%German,English,deck\nHund {n},dog,Words {n}\nKatze {n},cat,Words {n}", ">✓ Languages"],
    ["%word,reading,meaning\nneko {n},a,cat"],
    ["%word,reading,meaning\ninu {n},a,dog", ">Change columns", ">Add or leave out", ">reading"],
    ["%der,Hund {n}\nder,Baum\nder,Tisch\nder,Stuhl"],
    ["/rate word 3"],
    ["/add solo{n} | card", "/rate solo{n} 3"],
    ["/review"],
    ["/resume", "!"],
    ["/review", ">Show answer"],
    ["/review", ">Show answer", ">Good"],
    ["/add hard {n} | card", "/review", ">Show answer", ">Again"],
    ["/review", "hmm?"],
    ["/review", "a guess", ">I was right"],
    ["/review deep", ">Show answer"],
    ["/add tf: Bats {n} are blind | false #bats{n}", "/review #bats{n}"],
    ["/add tf: Owls {n} are blind | false #owls{n}", "/drill #owls{n}"],
    ["/review lost"],
    ["/drill lost"],
    ["/drill"],
    ["/drill word", ">Show answer"],
    ["/drill word", "/help", "hmm?"],
]
# A pause, an exam or a backlog hides these screens, so wandering seldom meets them.
IN_A_TIDY_COLLECTION = [
    ["/add Why is snow white | Ice scatters all light #why", "/review deep #why", ">Show answer", ">Continue"],
    ["/add early | card #early", "/rate early 4", "+1", "/review #early", ">Review ahead"],
    ["/settings", ">When", ">Retention", "70", ">Move due dates", ">Undo"],
    ["/exam #early today", ">Weakest", "/exam", ">#early", ">Remove", ">Remove"],
    ["%der,Hund\nder,Baum\nder,Tisch\nder,Stuhl", ">Change separator", ">Comma", ">Cancel"],
]
WORDS = [
    "good",
    "3",
    "a | b",
    "{{c1::a}} {{c3::b}}",
    "plain words",
    "#tag",
    "-",
    "Tokyo",
    "Backlog",
    "/undo",
    "+1",
    "+9",
]
# Each of these starts a process or ends the story, so it is tapped no more often than it has to be.
SLOW = {Verb.CHARTS, Verb.DETAILS, Verb.EXPORT, Verb.SET_COLUMNS, Verb.UNDO_IMPORT, Verb.ASK_UNDO_IMPORT, Verb.ERASE}
SLOW |= {Verb.AFTER_IMPORT, Verb.READ_AGAIN, Verb.USE_ANYWAY, Verb.SET_SEPARATOR, Verb.SET_DIRECTIONS}
SLOW |= {Verb.EXAM_CHART, Verb.IMPORT_LANGUAGES}
SLOW |= {Verb.SHARE, Verb.DECK_DIRECTIONS}
RATING = {Verb.RATE, Verb.JUDGE, Verb.RATE_CHOSEN, Verb.ACCEPT_ATTEMPT, Verb.AUTO_RATE}


def verb_of(button):
    return Verb(button.data.partition(":")[0])


class Wanderer:
    def __init__(self, world, seed, monkeypatch):
        self.world, self.chat, self.random = world, world.chat(), random.Random(seed)
        self.taps = {"current": Counter(), "old": Counter()}  # of taps that reached their handler
        self.seen = defaultdict(list)  # every button ever shown, with its message, by verb
        self.ways = defaultdict(list)  # the lines that have led to each verb
        self.handled, self.trail, self.openings = [], [], []
        self.numbers = iter(range(1000, 10**6, 137))  # far enough apart not to pass for duplicates
        self.imports_beside = 0
        for verb, handler in TAPS.items():
            monkeypatch.setitem(TAPS, verb, self._noting(verb, handler))

    def _noting(self, verb, handler):
        def noted(tx, *numbers):
            self.handled.append(Button("", ":".join(map(str, (verb, *numbers)))))
            return handler(tx, *numbers)

        return noted

    def untapped(self):
        return sorted(f"{verb.name} ({age})" for age, taps in self.taps.items() for verb in Verb if not taps[verb])

    async def arrive(self):
        """Meet the screens that only a newcomer sees."""
        # Erasing leaves the question of minutes for a review to ask.
        for line in ("/start", ">Skip", ">No limit", ">Skip and try", "/deleteme", ">Erase"):
            await self.do(line)
        cards = "\n".join(f"first {n} | {n}" for n in range(40))
        for line in (cards, ">Import", "/drill", ">Start placement", "!", ">No limit", *(">Learn more", "!") * 2):
            await self.do(line)
        for line in (
            "/add Peru | Lima #typed",
            "/drill #typed",
            *("Lima", ">Again") * 2,
            "Lima",
            ">Auto-rate",
            ">Undo",
        ):
            await self.do(line)
        await self.do(">Stop")
        for opening in IN_A_TIDY_COLLECTION:
            for line in opening:
                await self.do(line)

    async def wander(self):
        """Go to some screen, tap on from there, and then go back to older messages."""
        self.openings = self.openings or self.worth_trying()
        if not self.world.sql("SELECT 1 FROM visible_decks WHERE user_id = ? AND name = 'Backlog'", USER):
            self.furnish()
        number = next(self.numbers)
        opening = self.openings.pop()
        for place, line in enumerate(opening, 1):
            await self.do(line.replace("{n}", str(number)))
            for _, button in self.on_screen():
                self.ways[verb_of(button)].append([*opening[:place], f">{button.label}"])
        if sum(not self.taps["current"][verb_of(button)] for _, button in self.on_screen()) > 1:
            self.openings.append(opening)  # there is more to try here than one visit can
        for _ in range(3):
            await self.step()
        for _ in range(2):
            await self.tap_old()
        if self.random.random() < 0.15:
            await self.import_beside_steps()

    def worth_trying(self):
        """List every opening at first, and then mostly ways to the buttons that have been seen but not tapped."""
        missed = [ways for verb, ways in self.ways.items() if not self.taps["current"][verb]]
        return [*self.random.sample(OPENINGS, 5 if missed else len(OPENINGS)), *map(self.random.choice, missed)]

    def furnish(self):
        """Import a backlog, unseen cards in many decks, and cards whose only question is a picture that is lost."""
        today, number = datetime.fromtimestamp(self.world.now, UTC).date(), next(self.numbers)
        overdue = {"deck": "Backlog", "due": str(today - timedelta(20)), "interval": 5}
        lost = {"front": {"media": [{"kind": "photo", "name": f"{number:032x}.jpg"}]}}
        cards = [{"front": f"old {n}", "back": str(number), **overdue} for n in range(80)]
        cards += [{"front": f"word {n}", "back": str(number), "tags": [f"tag{n % 3}"]} for n in range(30)]
        cards += [{"front": f"topic {n}", "back": str(number), "deck": f"Topic {n}"} for n in range(7)]
        cards += [{"content": lost, "identity": f"{number} {n}", **overdue, "deck": "lost"} for n in range(2)]
        import_now(self.world, "Main.json", json.dumps(cards))

    async def do(self, line):
        if line.startswith(">"):
            if found := [pair for pair in self.on_screen() if pair[1].label.startswith(line[1:])]:
                await self.tap(*found[0], "current")
        elif line.startswith("+"):
            self.world.skip(days=int(line[1:]))
        elif line == "!":
            await self.finish_day()
        elif line.startswith("@"):
            await self.act(line, self.chat.upload("x.jpg", picture(), kind="photo", caption=line[1:]))
        elif line.startswith("&"):
            await self.act(line, self.chat.say(line[1:], forwarded=True))
        elif line.startswith("~"):
            await self.act(line, self.chat.edit(self.chat.last_sent, line[1:]))
        elif line.startswith("%"):
            await self.act(line, self.chat.upload("table.csv", line[1:].encode()))
        else:
            await self.act(line, self.chat.say(line), may_rate=True)

    async def finish_day(self):
        await self.do("/review")
        while ahead := [pair for pair in self.on_screen() if self.leads_on(pair[1])]:
            self.world.skip(seconds=70)
            await self.act("on with the day", self.chat.press(*ahead[-1]), may_rate=True)

    def leads_on(self, button):
        return verb_of(button) in (Verb.REVEAL, Verb.RATE, Verb.JUDGE, Verb.STEP, Verb.CONTINUE)

    async def step(self):
        choices = [pair for pair in self.on_screen() if self.wanted(verb_of(pair[1]), "current")]
        fewest = min((self.taps["current"][verb_of(button)] for _, button in choices), default=None)
        if fewest is None or (fewest and self.random.random() < 0.3):
            await self.do(self.random.choice(WORDS))
            return
        rarest = [pair for pair in choices if self.taps["current"][verb_of(pair[1])] == fewest]
        await self.tap(*self.random.choice(rarest), "current")

    async def tap_old(self):
        shown = {(message.id, button.data) for message, button in self.on_screen()}
        for verb in sorted(self.seen, key=lambda verb: (self.taps["old"][verb], self.random.random())):
            old = [pair for pair in self.seen[verb] if (pair[0].id, pair[1].data) not in shown]
            if old and self.wanted(verb, "old"):
                await self.tap(*self.random.choice(old), "old")
                return

    async def import_beside_steps(self):
        gaps = " ".join(f"{{{{c{n}::gap {n}}}}}" for n in self.random.sample([1, 2, 3], 2))
        rows = [f"word {n},{self.random.randrange(3)}," for n in range(3)] + [f"{gaps},,gaps"]
        rows += [f"row {next(self.numbers)},new," for _ in range(3)]

        async def meanwhile():
            self.world.waits_for_jobs = False  # some wait for this import
            for line in self.random.choice([each for each in OPENINGS if each[0] in ("/decks", "/find word")]):
                await self.do(line)
            for step in (self.step, self.step, self.tap_old):
                await step()

        try:
            report = await import_beside(self.world, "Main.csv", "\n".join(["front,back,guid", *rows]), meanwhile)
        except UserError as refusal:
            assert "erased" in str(refusal)
        else:
            there = self.world.sql("SELECT count(*) FROM visible_cards WHERE import_id = ?", report.import_id)
            assert there == [(report.added,)] and report.added + report.updated + report.unchanged == 8
            self.imports_beside += 1
        self.world.waits_for_jobs = True
        await self.world.settle()

    def wanted(self, verb, age):
        return verb not in SLOW or not self.taps[age][verb]

    def on_screen(self):
        return [(message, button) for message in self.chat.screen.messages for button in message.buttons if button.data]

    async def tap(self, message, button, age):
        verb = verb_of(button)
        await self.act(f"{age} [{button.label}] {button.data}", self.chat.press(message, button), verb in RATING, age)
        if verb in RATING:
            await self.act("the same again", self.chat.press(message, button), age="old")
        if verb is Verb.SET_LANGUAGE:  # the openings find buttons by their English labels
            await self.do("/language en")

    async def act(self, what, action, may_rate=False, age="current"):
        self.trail.append(what)
        self.handled.clear()
        latest = self.world.sql("SELECT coalesce(max(id), 0) FROM reviews")[0][0]
        shown = await action
        handled = list(dict.fromkeys(self.handled))
        self.taps[age].update(map(verb_of, handled[:1]))
        for message in shown.messages:
            for button in filter(lambda button: button.data, message.buttons):
                self.seen[verb_of(button)].append((message, button))
        # The bot presses these itself, when it cannot show a card.
        for button in handled:
            if verb_of(button) in (Verb.UNSHOWABLE, Verb.DRILL_UNSHOWABLE) and button.data not in what:
                self.taps["current"][verb_of(button)] += 1
                self.seen[verb_of(button)].append((self.chat.messages[0], button))
        rated = self.world.sql("SELECT count(*) FROM reviews WHERE id > ? AND before IS NOT NULL", latest)[0][0]
        assert rated <= may_rate, self.trail[-12:]
        assert "went wrong" not in shown, self.trail[-12:]
