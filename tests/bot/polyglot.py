"""The monkey in the made-up languages: its people speak one, and their server the other."""

from tests.bot.monkey import Monkey
from tests.bot.pseudo import escaped_words, languages_in

OWN, SERVERS = "ru", "el"
_SHOWN = ("content", "label", "placeholder", "description", "title")
_FOR_A_BUG_REPORT = r"HTTP \d+, code|rate limited for \d+ s|decktet-bot .*|UTC"


def texts_in(value):
    if isinstance(value, list):
        for each in value:
            yield from texts_in(each)
    elif isinstance(value, dict) and not str(value.get("custom_id")).startswith(
        ("d1 place -", "d1 set language")
    ):
        for key, each in value.items():
            yield from [each] if key in _SHOWN and isinstance(each, str) else texts_in(each)


class PolyglotMonkey(Monkey):
    async def run(self, steps, uses_all=True):
        for person in self.people:
            self.server.set_locale(person, OWN)
        await self.command("server-settings", language=SERVERS)
        await super().run(steps, uses_all)
        for request in (
            each for each in self.server.env.http_requests if not each.path.endswith("/commands")
        ):
            texts = list(texts_in(request.json))
            self.events["texts read"] += len(texts)
            assert not [each for each in texts if escaped_words(each, _FOR_A_BUG_REPORT)], texts
            said = " ".join(texts)
            if request.path.startswith("/channels/") and request.json and not request.json.get("content"):
                assert languages_in(said) <= {SERVERS}, said  # all but an alert

    def _value(self, option):
        if option.name == "language":
            return SERVERS if option.command.name == "server-settings" else "auto"
        return super()._value(option)

    async def _press(self, person, seen, custom_id, value=None):
        if not custom_id.startswith("d1 set language"):
            await super()._press(person, seen, custom_id, value)

    def _note(self, person, seen):
        """An alert is left out: after /forget-me, it is in the server's language until the next tap."""
        said = " ".join([seen.text.replace("Ελληνικά", ""), *seen.labels])
        if not seen.message.content:
            assert languages_in(said) <= {OWN if seen.private or not seen.message.guild else SERVERS}, seen
        super()._note(person, seen)
