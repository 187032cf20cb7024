"""What can be wrong with a page as it is drawn."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"

# Words wider than their box, unless it is for screen readers, scrolls, or ends in an ellipsis.
TOO_WIDE = """[...document.querySelectorAll("body :not(svg, svg *)")]
  .filter((part) => part.scrollWidth > part.clientWidth + 1 && part.innerText.trim())
  .filter((part) => part.clientWidth > 1 && !part.closest(".visually-hidden, .skip"))
  .filter((part) => {
    const { overflowX, textOverflow } = getComputedStyle(part);
    return overflowX !== "auto" && textOverflow !== "ellipsis";
  })"""
TOO_TALL = """[...document.querySelectorAll(".card")]
  .filter((card) => card.scrollHeight > card.clientHeight + 1)"""
# A long name has to break somewhere, but a column must have room for a short one.
SPLIT_NAMES = """[...document.querySelectorAll(".name")]
  .filter((name) => name.innerText.length < 10 && name.getClientRects().length > 1)"""
# To preload, axe copies imported stylesheets into the page, which the portal's policy forbids.
VIOLATIONS = """async () => (await axe.run({ preload: false, resultTypes: ["violations"] }))
  .violations
  .map((found) => `${found.id}: ${found.nodes.map((node) => node.target).slice(0, 3)}`)"""


def of_layout(page):
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        yield "scrolls sideways"
    for flaw, parts in {"too wide": TOO_WIDE, "too tall": TOO_TALL, "split": SPLIT_NAMES}.items():
        for words in page.evaluate(f"{parts}.map((part) => part.innerText)"):
            yield f"{flaw}: {words[:60]!r}"


def of_accessibility(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    return page.evaluate(VIOLATIONS)
