"""What the browser tests do to a page."""

from urllib.parse import parse_qs

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


def settled(page):
    """The results, once every answer has come."""
    page.wait_for_selector("main[aria-busy=false]", timeout=240_000)
    return page.inner_text("#results")


def pick(page, cards):
    for card in cards.split():
        page.click(f"[data-card={card!r}]")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def address(page):
    settled(page)
    state = parse_qs(page.evaluate("location.hash")[1:])
    return {key: " | ".join(values) for key, values in state.items()}


def hold_back(page, route):
    """The requests that match, which wait until they are continued."""
    held = []
    page.route(f"**/api/{route}", lambda request: held.append(request))
    return held


def wait_until_dimmed(page, selector):
    page.wait_for_function(
        "element => getComputedStyle(element).opacity < 0.5", arg=page.wait_for_selector(selector)
    )
