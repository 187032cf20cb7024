"""QR codes, as markup that a page's policy allows."""

import segno
from django.utils.safestring import SafeString, mark_safe


def svg_of(text: str, label: str) -> SafeString:
    """Black on white in dark mode too, as some cameras read no other."""
    code = segno.make_qr(text, error="m")
    return mark_safe(
        code.svg_inline(omitsize=True, light="#fff", title=label, svgclass="qr", lineclass=None)
    )
