"""What people write around a table: its totals, and notes on who made it and when."""

from __future__ import annotations

import re

TOTAL = re.compile(
    r"(?:grand |sub-? ?)?(?:totals?|totale|totaal|sum|summe|somme|suma|gesamt|average|mean|count"
    r"|headcount|coverage"
    r"|итого|всего|合計|合计)(?: [^\W\d]+)?:?",
    re.IGNORECASE,
)
NOTE = re.compile(
    r"\W*(?:notes?|n\.?b|comments|remarks|summary|key|legend|draft|final|confidential|end|signed"
    r"|signature|version|source:|page [0-9]|week [0-9]|as of|©|copyright|please|thanks|thank you"
    r"|vacant|vacancy|tb[acd]|(?:last )?(?:updated?|edited|modified|saved|revised|printed|exported"
    r"|generated|created|prepared|approved|checked|issued))(?!\w)",
    re.IGNORECASE,
)
DATE_OR_PAGE = re.compile(
    r"\b(?:page [0-9]+ of [0-9]+|[0-3]?[0-9] (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"[a-z]*\.? (?:19|20)[0-9]{2})$",
    re.IGNORECASE,
)
DATE = re.compile(
    r"\b[0-9]{4}-[0-9]{2}-[0-9]{2}\b|\b[0-3]?[0-9][./][0-3]?[0-9][./](?:19|20)[0-9]{2}\b"
)
