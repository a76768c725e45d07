"""Ratings, reports, true and false, and buttons, typed in each language."""

from gettext import NullTranslations

import pytest

from bot.checking.rules import gives_up
from bot.content.notes import Kind
from bot.content.text import Text
from bot.errors import UserError
from bot.handlers import prompts
from bot.language import translation
from bot.language.translation import languages, speaking
from bot.model.conversation import Asked, Prompt
from bot.model.incoming import Message
from bot.parsing.cards import parse_card
from bot.parsing.ratings import understand, understand_truth
from bot.parsing.reports import Report, parse_possible, parse_rate, parse_sentence
from bot.views.wording import rating_name
from srs.model import Rating
from tests.parsing.test_ratings import PHRASES

AGAIN, HARD, GOOD, EASY = Rating


@pytest.mark.parametrize("language", languages())
def test_the_name_of_a_rating_can_be_typed(language):
    with speaking(language):
        assert [understand(rating_name(rating)) for rating in Rating] == list(Rating)


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("ru", "Снова | Трудно | Хорошо | Легко"),
        ("ru", "не помню | еле вспомнила | не забыл | совсем не трудно"),
        ("ru", "забвла | чуть не забыл | хорошл | лёгкая"),
        ("ru", "не не помню | вспомнил, но не сразу | не очень сложно | просто"),
        ("es", "Otra vez | Difícil | Bien | Fácil"),
        ("es", "no me acordaba | me costo un poco | no, lo sabía | no me costó nada"),
        ("es", "no no me acuerdo | no fue nada facil | no estuvo mal | fasil"),
        ("fr", "À revoir | Difficile | Bien | Facile"),
        ("fr", "j'sais pas | pas facile | pas mal | pas du tout difficile"),
        ("fr", "je ne m’en souviens plus | j'ai pas mal hésité | je trouve pas ça dur | facille"),
    ],
)
def test_the_four_ratings_in_words(language, phrases):
    with speaking(language):
        assert [understand(phrase) for phrase in phrases.split(" | ")] == list(Rating)


@pytest.mark.parametrize("language", languages()[1:])
def test_english_ratings_work_in_every_language(language):
    with speaking(language):
        assert [phrase for phrase, label in PHRASES if understand(phrase) is not label] == []


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("ru", "надо подумать | повтори вопрос | слишком быстро | пока нет | просто вопрос | мой друг забыл"),
        ("es", "estoy pensando | repite la pregunta | muy rápido | ahora no puedo | perfecto, gracias"),
        ("fr", "j'ai besoin d'aide | faut réfléchir | trop vite | j'arrive | juste une question | il a raté"),
    ],
)
def test_talk_about_the_chat_is_no_rating(language, phrases):
    with speaking(language):
        assert [phrase for phrase in phrases.split(" | ") if understand(phrase)] == []


@pytest.mark.parametrize(("language", "word"), [("es", "brutal"), ("fr", "terrible")])
def test_a_word_that_means_something_else_in_english_is_asked_about(language, word):
    with speaking(language):
        assert understand(word) is None


@pytest.mark.parametrize(
    ("language", "true", "false"),
    [
        ("ru", "Верно | правда | да | это правда | true", "Неверно | не верно | ложь | нет | неправда | no"),
        ("es", "Verdadero | es verdad | si | V | cierto", "Falso | no | no es cierto | mentira | false"),
        ("fr", "Vrai | c'est vrai | oui | pas faux", "Faux | non | c’est faux | ce n'est pas vrai"),
    ],
)
def test_true_or_false_typed_at_a_card(language, true, false):
    with speaking(language):
        assert {understand_truth(phrase) for phrase in true.split(" | ")} == {True}
        assert {understand_truth(phrase) for phrase in false.split(" | ")} == {False}


@pytest.mark.parametrize(
    ("language", "typed", "truth", "why"),
    [
        ("fr", "tf: Paris est en France | vrai", True, ""),
        ("fr", "Vrai ou faux : Paris est en Italie | Faux, évidemment pas", False, "Évidemment pas"),
        ("es", "vf: Lima está en Perú | si", True, ""),
        ("es", "tf: Lima está en Chile | false", False, ""),
        ("ru", "tf: Киты — рыбы | не верно, они звери", False, "Они звери"),
        ("ru", "tf: Киты дышат | Да", True, ""),
    ],
)
def test_a_true_or_false_card_is_made(language, typed, truth, why):
    with speaking(language):
        content = parse_card(Text(typed)).content

    assert (content.kind, content.truth, content.back.text.plain) == (Kind.TRUE_FALSE, truth, why)


def test_tf_without_a_verdict_makes_no_plain_card():
    with pytest.raises(UserError, match="begins with true or false"):
        parse_card(Text("tf: Paris is in France | vrai"))


@pytest.mark.parametrize(
    ("language", "typed"), [("ru", "В: a\nО: b"), ("es", "Pregunta: a\nR: b"), ("fr", "Question : a\nReponse : b")]
)
def test_labels_are_taken_off_a_card(language, typed):
    with speaking(language):
        content = parse_card(Text(typed)).content

    assert (content.front.text.plain, content.back.text.plain) == ("a", "b")


@pytest.mark.parametrize(
    ("language", "parse", "text", "name", "rating"),
    [
        ("ru", parse_sentence, "Я сегодня повторила бинарный поиск, еле вспомнила", "бинарный поиск", HARD),
        ("ru", parse_sentence, "повторил кучи и всё забыл", "кучи", AGAIN),
        ("ru", parse_sentence, "прошелся по графам, оценка 3", "графам", GOOD),
        ("ru", parse_sentence, "I reviewed heaps, легко", "heaps", EASY),
        ("ru", parse_possible, "оцени кучи на 4", "кучи", EASY),
        ("ru", parse_rate, "бинарный поиск не помню", "бинарный поиск", AGAIN),
        ("es", parse_sentence, "repase búsqueda binaria y me costó", "búsqueda binaria", HARD),
        ("es", parse_sentence, "He repasado los verbos hoy, le doy un 3", "los verbos", GOOD),
        ("es", parse_rate, "búsqueda binaria otra vez", "búsqueda binaria", AGAIN),
        ("es", parse_rate, "búsqueda binaria no fue fácil", "búsqueda binaria", HARD),
        ("fr", parse_sentence, "J’ai révisé le tri rapide, c'était facile", "le tri rapide", EASY),
        ("fr", parse_sentence, "je viens de revoir Dijkstra, note : 2", "Dijkstra", HARD),
        ("fr", parse_rate, "tri rapide facile", "tri rapide", EASY),
        ("fr", parse_rate, "Dijkstra à revoir", "Dijkstra", AGAIN),
        ("fr", parse_rate, "vitamine C pas facile", "vitamine C", HARD),
    ],
)
def test_a_review_is_reported(language, parse, text, name, rating):
    with speaking(language):
        assert parse(text) == Report(name, rating)


@pytest.mark.parametrize(
    ("language", "prose"),
    [("ru", "Я учил английский очень долго"), ("es", "Estudié el capítulo 3"), ("fr", "J'ai travaillé très dur")],
)
def test_other_prose_reports_nothing(language, prose):
    with speaking(language):
        assert parse_sentence(prose) is None


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("ru", "Я не знаю | понятия не имею | сдаюсь! | idk"),
        ("es", "no me acuerdo | Me rindo | no tengo ni idea | nose"),
        ("fr", "j’sais pas | aucune idee | je ne m'en souviens plus | jsp"),
    ],
)
def test_giving_up(language, phrases):
    with speaking(language):
        assert [phrase for phrase in phrases.split(" | ") if not gives_up(phrase)] == []


@pytest.fixture
def french(monkeypatch):
    """Speak from a small catalogue, in which Undo and Cancel are one word."""
    catalogue = NullTranslations()
    catalogue._catalog = {"Undo": "Annuler", "Cancel": "Annuler", "verb\x04Edit": "Éditer", "Next {n}": "{n} suivantes"}
    monkeypatch.setattr(translation, "catalogue", lambda language: catalogue)
    with speaking("fr"):
        yield


SAVED = {"éditer": "edit:1:0", "annuler": "unadd:1", "1 000 suivantes": "catchup"}
OFFERED = {"enregistrer": "save:1", "annuler": "drop:1"}
RIVALS = {"garder les deux": "import:1", "mettre à jour": "import:1:1"}


@pytest.mark.parametrize(
    ("buttons", "said", "data"),
    [
        (SAVED, "EDITER", "edit:1:0"),
        (SAVED, "edit", "edit:1:0"),
        (SAVED, "next 1,000", "catchup"),
        (SAVED, "next 30", None),
        (SAVED, "annuler", "unadd:1"),
        (SAVED, "/undo", "unadd:1"),
        (SAVED, "non", None),
        (SAVED, "cancel", None),
        (OFFERED, "ouais", "save:1"),
        (OFFERED, "yes", "save:1"),
        (OFFERED, "non", "drop:1"),
        (OFFERED, "/undo", None),
        (RIVALS, "oui", None),
        ({"libérer": "unchange:1:1"}, "/undo", None),
        ({"plus de cartes": "offer"}, "learn more", "offer"),
        ({"save anyway": "saveanyway:1"}, "Save anyway", "saveanyway:1"),
    ],
)
def test_a_button_is_named(french, buttons, said, data):
    message = Message(command=said[1:]) if said.startswith("/") else Message(Text(said))

    assert prompts.button_named(Prompt(Asked.BUTTON, buttons=buttons), message) == data


async def test_a_review_in_russian_words(world):
    chat = world.chat(language="ru")
    await chat.say("/add cancellation | отмена")
    await chat.say("/review")

    assert "✓" in await chat.say("отмена")
    await chat.say("еле вспомнила")
    await chat.say("/language English")
    assert "Reviews today: 1" in await chat.say("/stats")


@pytest.mark.parametrize(
    ("language", "fronts", "report", "is_rated"),
    [
        ("ru", ["Теорема Пифагора", "Теорема Фалеса"], "Оцени теорему Пифагора на 4", True),
        ("ru", ["Быстрая сортировка"], "Прошёлся по быстрой сортировке, легко", True),
        ("ru", ["Теорема Пифагора", "Теорема Фалеса"], "Повторил теорему, легко", False),
        ("ru", ["Теория Пифагора"], "Оцени теорему Пифагора на 4", False),
        ("ru", ["Столб"], "Оцени столы на 4", False),
        ("es", ["Teorema de Tales"], "Repasé el teorema de Tales, muy fácil", True),
        ("fr", ["Théorème de Thalès", "Théorème de Gauss"], "J’ai révisé le théorème de Thalès, trop facile", True),
        ("fr", ["Algorithme de Dijkstra"], "J’ai révisé l’algorithme de Dijkstra, facile", True),
        ("fr", ["Énoncer l'axiome du choix"], "J'ai revu mon axiome du choix, dur", True),
        ("en", ["Théorème de Thalès"], "I reviewed le théorème de Thalès, easy", False),
    ],
)
async def test_a_name_with_an_article_or_a_case_ending_is_rated_if_one_card_fits(
    world, language, fronts, report, is_rated
):
    chat = world.chat(language=language)
    for number, front in enumerate(fronts):
        await chat.say(f"/add {front} | {number}")

    await chat.say(report)

    await chat.say("/language English")
    assert ("Reviews today: 1" in await chat.say("/stats")) == is_rated


async def test_asking_for_the_answer_is_no_attempt(chat):
    await chat.say("/add capital of Peru | Lima")
    await chat.say("/review")
    shown = await chat.say("show answer")

    assert "Lima" in shown and "You said" not in shown
