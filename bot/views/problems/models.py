"""Why the language model did not help. None of it quotes the server, whose errors can repeat the key or a card."""

from bot.language.translation import _, ngettext, number


def bad_key() -> str:
    # Translators: names in capitals, such as LLM_API_KEY, are settings and stay as they are.
    return _("The model's server refused the key; check LLM_API_KEY.")


def no_access() -> str:
    return _("The model's server refused access; check LLM_API_KEY, and that the account may use LLM_MODEL.")


def no_credit() -> str:
    return _("The model's server says that the account is out of credit.")


def unknown_model() -> str:
    return _("The model's server does not know that model; check LLM_MODEL.")


def not_found() -> str:
    return _("The model's server does not know that model or address; check LLM_MODEL and LLM_BASE_URL.")


def moved() -> str:
    return _("The model's server points to another address; check LLM_BASE_URL.")


def text_too_long() -> str:
    return _("The text is too long for the model.")


def busy() -> str:
    return _("The model's server is busy or over its quota.")


def loading() -> str:
    return _("The model's server is still loading the model.")


def no_memory() -> str:
    return _("The model's server has too little memory for that model.")


def declined() -> str:
    return _("The model declined to write about that.")


def still_thinking() -> str:
    return _("The model was still thinking when its reply was cut off. Set LLM_MODEL to one that thinks less.")


def cut_off() -> str:
    return _("The model's reply was cut off before it was complete.")


def no_card() -> str:
    return _("The model's reply was not a usable card.")


def no_question() -> str:
    return _("The model's reply was not a usable question.")


def reply_too_long() -> str:
    return _("The model's reply was too long.")


def not_a_completion() -> str:
    return _("The server's reply was not a chat completion; check LLM_BASE_URL.")


def bad_settings() -> str:
    return _("LLM_BASE_URL or LLM_API_KEY is not valid.")


def bad_scheme() -> str:
    return _("LLM_BASE_URL must start with http:// or https://.")


def bad_certificate() -> str:
    return _("No secure connection to the model's server could be made; check its certificate and LLM_BASE_URL.")


def unreachable() -> str:
    return _("The model's server cannot be reached; check that it is running, and LLM_BASE_URL.")


def unreachable_in_docker() -> str:
    return _(
        "The model's server cannot be reached. In Docker, localhost is the container itself; "
        "use host.docker.internal in LLM_BASE_URL."
    )


def gone() -> str:
    return _("No language model is set up any more.")


def timed_out(seconds: float) -> str:
    if decimals := len(f"{seconds:g}".partition(".")[2]):
        # Translators: a number with a fraction, such as 0.5.
        return _("The model did not answer within {seconds} seconds.", seconds=number(seconds, decimals))
    return ngettext(
        "The model did not answer within {n} second.", "The model did not answer within {n} seconds.", int(seconds)
    )


def unexplained(status: int) -> str:
    if status == 200:
        return _("The model's server reported an error, and gave no reason that I know.")
    if status < 500:
        return _(
            "The model's server refused the request (HTTP {status}), and gave no reason that I know.", status=status
        )
    return _("The model's server failed (HTTP {status}).", status=status)
