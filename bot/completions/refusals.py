"""Reading a server's refusal: what to ask instead, or else what went wrong. Servers agree on little but words."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from bot.errors import Reason, because

_ABOUT_THE_REQUEST = (400, 422, 500, 501)
_BY_WORDS = {
    r"insufficient[_ ](quota|credits|balance)|credit balance": because("models.no_credit"),
    r"api.key.{0,10}(not valid|invalid|expired)|(invalid|incorrect|valid).{0,12}api.key": because("models.bad_key"),
    r"not a valid model|(invalid|unknown).model|model.not.found|model .{1,100} (not found|does not exist)": (
        because("models.unknown_model")
    ),
    r"output limit was reached": because("models.still_thinking"),
    r"context.(length|size|window)|prompt is too long|input token count": because("models.text_too_long"),
    r"more system memory|out of memory": because("models.no_memory"),
    r"loading model": because("models.loading"),
    r"content.(filter|policy)": because("models.declined"),
}
_BY_STATUS = {
    **dict.fromkeys((301, 302, 307, 308, 405), because("models.moved")),
    401: because("models.bad_key"),
    402: because("models.no_credit"),
    403: because("models.no_access"),
    404: because("models.not_found"),
    413: because("models.text_too_long"),
    **dict.fromkeys((429, 503, 529), because("models.busy")),
}


@dataclass(frozen=True, slots=True)
class Dialect:
    """The options that a request may carry."""

    cap: Literal["max_tokens", "max_completion_tokens"] | None = "max_tokens"
    format: Literal["json_schema", "json_object"] | None = "json_schema"
    bounds: bool = True  # minItems and maxItems in the schema
    system_role: bool = True


@dataclass(frozen=True, slots=True)
class Refusal:
    status: int
    words: str  # the error's body, in lower case

    @property
    def cause(self) -> Reason | None:
        named = (cause for pattern, cause in _BY_WORDS.items() if self._says(pattern))
        return next(named, _BY_STATUS.get(self.status))

    def remedy(self, tried: Dialect) -> Dialect | None:
        """Return the dialect without the option that the refusal names, if it names one."""
        if self.status not in _ABOUT_THE_REQUEST:
            return None
        names_cap = self._says(r"max_(completion_|output_)?tokens|in the (completion|output)|output tokens")
        if tried.cap and names_cap and self.cause != because("models.still_thinking"):
            # A cap that is too large can go, since the server's own limit is then the lower one.
            too_large = self.cause or self._says(r"too large|at most|less than|range")
            return replace(tried, cap="max_completion_tokens" if tried.cap == "max_tokens" and not too_large else None)
        if tried.bounds and self._says(r"(min|max)_?items"):
            return replace(tried, bounds=False)
        if tried.format and self._says(r"response.format|schema|json mode|grammar|structured output"):
            only_schemas = tried.format == "json_schema" and self._says(r"json_schema|json_object")
            return replace(tried, format="json_object" if only_schemas else None)
        if tried.system_role and self._says(r"developer instruction|system.{0,3}(role|message)|support 'system'"):
            return replace(tried, system_role=False)
        return None

    def guesses(self, tried: Dialect) -> list[Dialect]:
        """Return what else is worth trying when no reason was given, with the smallest loss first."""
        if self.cause or self.status not in _ABOUT_THE_REQUEST:
            return []
        plain = replace(tried, format=None)
        if self.status >= 500:
            return [plain]
        renamed = replace(tried, cap=tried.cap and "max_completion_tokens")
        return [replace(tried, bounds=False), renamed, plain, replace(plain, cap=None)]

    def _says(self, pattern: str) -> bool:
        return re.search(pattern, self.words) is not None
