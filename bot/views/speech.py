"""The 🔊 button, and what is said when there is no sound."""

from bot.content import languages
from bot.content.text import Text
from bot.language.translation import N_, _
from bot.model.conversation import Button, Verb
from bot.model.speech import Speech, Trouble
from bot.views.general import working
from bot.views.layout import button

_TROUBLES = {
    Trouble.NO_EXTRA: N_("I cannot speak, because I was installed without the speech extra."),
    # Translators: {language} is a name such as "German", in its dictionary form.
    Trouble.NO_VOICE: N_("I have no voice for {language}, and there is none to download."),
    Trouble.OFFLINE: N_("I have no voice for {language} yet, and I am set to stay offline, so I cannot download one."),
    Trouble.NO_NETWORK: N_(
        "I could not download the voice for {language}, because the network did not reach its server."
    ),
    Trouble.REFUSED: N_("I could not download the voice for {language}, because its server did not give it to me."),
    Trouble.NO_PACKAGE: N_("The voice for {language} needs a package that is not installed."),
    Trouble.BAD_VOICE: N_("The voice for {language} does not work. Its files may be damaged."),
    Trouble.NO_ROOM: N_("I could not save speech in {language} on my disk, which may be full."),
}


def play_button(speech: Speech | None) -> Button | None:
    return button("🔊", Verb.SPEAK, *speech.moment, speech.revealed) if speech and speech.phrases else None


def not_ready() -> str:
    return _("One moment. You can carry on meanwhile.")


def nothing_to_say() -> str:
    # Translators: "say" is aloud.
    return _("This card has nothing that I can say now.")


def trouble(why: Trouble, language: str) -> Text:
    name = languages.name(language)
    if why is Trouble.SILENCE:
        return Text(_("The voice for {language} makes no sound of these words.", language=name))
    # Translators: keep "recallbot doctor", which is a command.
    mending = _("Whoever runs this bot can find out how to mend that with: recallbot doctor")
    return Text(f"{_(_TROUBLES[why], language=name)} {mending}")


def fetching(language: str, done: int = 0, total: int = 0) -> Text:
    return working(_("Downloading a voice for {language}", language=languages.name(language)), done, total).text
