"""Every state can be read whole, on a laptop and on a phone."""

import pytest
from screen_states import LAPTOP, PHONE, STATES, TABLES, show
from test_screen_night import ONE_MODEL, room  # noqa: F401

SIDEWAYS = {"width": PHONE["height"], "height": PHONE["width"]}
# Only talk in the side panel, and a Moose Rule of over three lines, may be cut short.
UNREADABLE = """([least, scrolls]) => {
    const lists = "#round, #players, .choices, .rulings, #answers, #awards, #setup section";
    const troubles = [];
    const walk = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = walk.nextNode()); ) {
        const holder = text.parentElement;
        if (!text.data.trim() || !holder.checkVisibility() || holder.closest("svg")) continue;
        const size = parseFloat(getComputedStyle(holder).fontSize);
        if (size < least) troubles.push(`${size} px: ${text.data}`);
        if (holder.closest("#utterances .words")) continue;
        const range = new Range();
        range.selectNodeContents(text);
        const words = range.getBoundingClientRect(), slack = size / 4;
        let listed = false;
        for (let box = holder; box; box = box.parentElement) {
            listed ||= box.matches(lists) || (scrolls && box === document.body);
            const bounds = getComputedStyle(box).overflowX !== "visible"
                || box.matches("button, li, th, .paper, body");
            const { left, right, top, bottom } = box.getBoundingClientRect();
            const wide = words.left < left - 1 || words.right > right + 1;
            const tall = !listed && (words.top < top - slack || words.bottom > bottom + slack);
            const cutter = box.id || box.className || box.tagName;
            if (bounds && (wide || tall)) troubles.push(`cut by ${cutter}: ${text.data}`);
            if (box.matches("dialog")) break;
        }
    }
    if (document.documentElement.scrollWidth > innerWidth) troubles.push("it scrolls sideways");
    return troubles;
}"""


@pytest.mark.parametrize(
    ("size", "players", "least_px"),
    [(LAPTOP, 12, 19), (LAPTOP, "long", 13), (PHONE, "long", 12), (SIDEWAYS, "long", 12)],
    ids=["laptop", "laptop, long names", "phone", "phone on its side"],
)
def test_twelve_players_can_read_every_state(page, screen, size, players, least_px):
    page.set_viewport_size(size)
    page.emulate_media(reduced_motion="reduce")
    page.goto(screen.url)
    troubles = {}
    for state in STATES:
        show(page, screen, players, state)
        if found := page.evaluate(UNREADABLE, [least_px, size is not LAPTOP]):
            troubles[state] = found
    assert troubles == {}


def test_the_set_up_page_shows_twelve_long_names(page, program, room):  # noqa: F811
    page.goto(program("play", ONE_MODEL, env=room).expect("setup")["url"])
    names = page.get_by_label("Name", exact=True)
    names.first.fill(", ".join(TABLES["long"]))
    names.first.press("Enter")
    for size in (LAPTOP, PHONE):
        page.set_viewport_size(size)
        page.evaluate("new Promise(requestAnimationFrame)")
        assert page.evaluate(UNREADABLE, [12, size is PHONE]) == []
        cut = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).length"
        assert (names.count(), names.evaluate_all(cut)) == (12, 0)
