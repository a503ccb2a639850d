"""The words with which each of the SDK's languages offers choices, agrees and refuses."""

from __future__ import annotations

import re
from typing import NamedTuple

from dialog_lsp.model.turns import Json


class Culture(NamedTuple):
    labels: tuple[str, str]
    """Of yes and no."""
    comma: str
    conjunction: str
    yes: str
    no: str
    """Phrases, with commas between them."""
    has_spaces: bool = True

    @property
    def choice_options(self) -> dict[str, Json]:
        return {
            "inlineSeparator": f"{self.comma} ",
            "inlineOr": f" {self.conjunction} ",
            "inlineOrMore": f"{self.comma} {self.conjunction} ",
        }


_YES, _NO = "agree,ok,sure,true,y,yep,yes", "disagree,false,no,nop,nope,not ok"
CULTURES = {
    "en": Culture(("Yes", "No"), ",", "or", _YES, _NO),
    "nl": Culture(("Ja", "Nee"), ",", "of", _YES, _NO),
    "de": Culture(("Ja", "Nein"), ",", "oder",
        "einverstanden,j,ja,jap,jep,mache ich,mit sicherheit,ok,sicher,sicherlich,wahr",
        "falsch,n,ne,nein,nicht einverstanden,nicht ok,nö"),
    "es": Culture(("Sí", "No"), ",", "o",
        "cierto,ok,por supuesto,s,si,sip,sí,verdad,verdadero", "falso,n,no,nop"),
    "fr": Culture(("Oui", "Non"), ",", "ou",
        "accepter,approuver,consentir,d'accord,ouais,oui,sur,sure,sûr,y,yep,ça marche,ça marché",
        "faux,n'est pas correct,n'est pas ok,nan,non,pas,pas concorder,pas d'accord"),
    "pt": Culture(("Sim", "Não"), ",", "ou",
        "claro,isso,ok,sim,verdade,verdadeira,verdadeiro", "falso,incorreto,nada disso,nao,não"),
    "ja": Culture(("はい", "いいえ"), "、", "または",
        "そうです,はい,よい", "いいえ,じゃありません,じゃない,ではありません,ではない", has_spaces=False),
    "zh": Culture(("是的", "不"), "\uff0c", "要么",
        "中,可以,同意,好,对,是,是的,没问题,行", "不,不中,不可以,不对,不好,不是,不是的,不行,否定,拒绝",
        has_spaces=False),
}  # fmt: skip
_GESTURES = {True: ("👍", "👌"), False: ("👎", "✋", "🖐")}


def language_of(locale: str) -> str:
    """English serves every language that the SDK lacks."""
    language = locale.partition("-")[0].lower()
    return language if language in CULTURES else "en"


def find_confirmation(text: str, language: str) -> bool | None:
    """The longest phrase decides, so that "not ok" beats "ok"; among equals, the first."""
    culture, text, found = CULTURES[language], " ".join(text.lower().split()), []
    edge = r"\b" if culture.has_spaces else ""
    for meaning, phrases in ((True, culture.yes), (False, culture.no)):
        for phrase in phrases.split(","):
            if phrase in text and (match := re.search(edge + phrase + edge, text)):
                found.append((-len(phrase.split() if edge else phrase), match.start(), meaning))
        found += [(-1, text.index(sign), meaning) for sign in _GESTURES[meaning] if sign in text]
    return min(found)[2] if found else None
