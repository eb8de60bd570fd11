"""How often each library reads a short file in a legacy encoding right.

A file is a header and three model-written comments in one language. The libraries that take a
list of encodings are given graphnlp's.

    python -m benchmarks.decoding
"""

from collections.abc import Callable
from itertools import combinations

import cchardet
import chardet
import chardetng_py
import charset_normalizer

from graphnlp.tables.decoding import ENCODINGS

ENGLISH = (
    "The café was shut|Parking cost £8|It was nobody’s fault|Zoë was kind|The ward was at 30°C|"
    "We waited… and waited|Clean – but noisy|I was naïve to hope|The nurses were lovely|Cold food"
)
WESTERN = [
    "Personnel très aimable|J’ai attendu à l’accueil|Le repas était froid|Médecin pressé|"
    "Chambre propre et équipe dévouée|Merci pour tout",
    "Das Frühstück war kalt|Die Ärztin war höflich|Großes Lob für die Pflege|Zu wenig Parkplätze|"
    "Niemand hat mir zugehört|Alles sauber",
    "La atención fue buena|El baño estaba sucio|Esperé tres horas|El médico no explicó nada|"
    "Habitación pequeña|Gracias a todos",
]
CENTRAL = [
    "Lékař přišel pozdě|Jídlo bylo studené|Děkuji za péči|V noci nešlo spát|Personál je vstřícný|"
    "Na pokoji byl hluk",
    "Pielęgniarki były miłe|Czekałam trzy godziny|Dziękuję za opiekę|Lekarz nic nie wyjaśnił|"
    "W łazience było brudno|Zimne jedzenie",
    "A nővérek kedvesek voltak|Három órát vártam|Az étel hideg volt|Köszönöm a gyors ellátást|"
    "Az orvos nem jött időben|Minden rendben volt",
]
KINDS = {
    "English, Windows": ("cp1252", [ENGLISH]),
    "English, Mac": ("mac-roman", [ENGLISH]),
    "French, German, Spanish": ("cp1252", WESTERN),
    "Czech, Polish, Hungarian": ("cp1250", CENTRAL),
}
DETECTORS: dict[str, Callable[[bytes], str | None]] = {
    "chardet": lambda data: chardet.detect(data, include_encodings=ENCODINGS)["encoding"],
    "chardetng": chardetng_py.detect,
    "cchardet": lambda data: cchardet.detect(data)["encoding"],
    "charset-normalizer": lambda data: getattr(
        charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS).best(), "encoding", None
    ),
}


def is_read_right(text: str, encoding: str, detect: Callable[[bytes], str | None]) -> bool:
    data = text.encode(encoding)
    try:
        return data.decode(detect(data) or "utf-8") == text
    except LookupError, UnicodeError:
        return False


def main() -> None:
    print("| comments | files |", " | ".join(DETECTORS), "|")
    print("|---" * (2 + len(DETECTORS)) + "|")
    for kind, (encoding, languages) in KINDS.items():
        files = [
            "id,text\n" + "".join(f"{number},{text}\n" for number, text in enumerate(comments))
            for language in languages
            for comments in combinations(language.split("|"), 3)
        ]
        right = (sum(is_read_right(f, encoding, d) for f in files) for d in DETECTORS.values())
        print(f"| {kind} | {len(files)} |", " | ".join(map(str, right)), "|")


if __name__ == "__main__":
    main()
