"""Measures what a reader would complain of."""

_ILLEGIBLE = """(root, smallest) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const found = [];
    while (walker.nextNode()) {
        const { data, parentElement: element } = walker.currentNode;
        if (!data.trim() || !element.checkVisibility() || element.closest('.popups')) continue;
        const size = parseFloat(getComputedStyle(element).fontSize);
        if (size < smallest) found.push(`${data}: ${size}px`);
        if (element.clientWidth && element.scrollWidth > element.clientWidth + 1) {
            found.push(`${data}: cut short`);
        }
    }
    return found;
}"""


def illegible(root, smallest=10):
    """The texts inside an element that are too small, or wider than their room."""
    return root.evaluate(_ILLEGIBLE, smallest)
