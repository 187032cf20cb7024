"""Reading a page as its visitor does."""

import html
import re


def words_of(response):
    shown = re.sub(r"<script.*?</script>|<[^>]+>", " ", response.text, flags=re.S)
    return " ".join(html.unescape(shown).split())
