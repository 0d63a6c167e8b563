"""The widgets, driven in a browser and held to the package."""

import base64
import gzip
import inspect
import itertools
import random
import re
import tomllib
from decimal import Decimal, localcontext
from pathlib import Path

import matplotlib
import numpy as np
import pytest

from bayesbook import Beta, Joint, Network, datasets, metropolis
from bayesbook.site.render.layout import WIDGETS
from tests.books import SmallBook
from tests.browser.widget_answers import FORMULAS, WIDE, bulbs, likelihood

LANGUAGES = ["en", "ru", "zh"]
NAMES = sorted(path.stem for path in WIDGETS.glob("*.toml"))
NUMBER = re.compile(r"(−?\d+(?:[.,]\d+)?)(?:×10([⁻⁰¹²³⁴-⁹]+))?")
PLAIN = str.maketrans("−,⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-.-0123456789")

SEEDED = "let seed = 1; Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;"

# Each step fills in boxes (an object) or clicks a button (its name), and reports what is shown.
PLAY = """(stage, steps) => steps.map((step) => {
  const all = (selector, within = stage) => [...within.querySelectorAll(selector)];
  const named = (name) => stage.querySelector(`[name="${name}"]`);
  if (typeof step === "string") named(step).click();
  else for (const [name, value] of Object.entries(step)) {
    if (named(name).value === `${value}`) continue;
    Object.assign(named(name), { value }).dispatchEvent(new Event("input"));
  }
  const faults = /NaN|Infinity|null|\\{\\}/.test(stage.innerHTML) ? ["a broken value"] : [];
  for (const canvas of all(".canvas")) {
    const frame = canvas.getBoundingClientRect();
    const labels = all("text", canvas).map((text) => text.getBoundingClientRect());
    const meet = (a, b) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom - 3 && b.top < a.bottom - 3;
    const marks = all("path:not(.axis, .grid)", canvas).map((path) => path.getBBox());
    if (labels.length < 3) faults.push("too few ticks");
    if (labels.some((a, i) => labels.slice(0, i).some((b) => meet(a, b)))) faults.push("overlap");
    if (labels.some((a) => a.left < frame.left || a.right > frame.right)) faults.push("clipped");
    if (!marks.some((box) => box.x > 0)) faults.push("blank");
  }
  const spills = (box) => box.scrollWidth > box.clientWidth + 1;
  faults.push(...[stage, ...all("label, button, td")].filter(spills).map((box) => box.innerText));
  const keyed = (selector, pair) => Object.fromEntries(all(selector).map(pair));
  return {
    faults,
    readouts: keyed("dd", (cell) => [cell.dataset.name, cell.textContent]),
    boxes: keyed("input[name]", (box) => [box.name, box.value]),
    hints: all(".control output").map((hint) => hint.value).filter(Boolean),
    note: stage.lastElementChild.value,
    extra: all("data, .bar").map((part) => part.textContent),
    picture: all("path").map((path) => path.getAttribute("d").slice(0, 400)).join(),
  };
})"""

# How much of each widget's reserved height is left over.
SPARE = """[...document.querySelectorAll(".stage")].map((stage) => [
  stage.parentElement.id,
  stage.getBoundingClientRect().top + parseFloat(getComputedStyle(stage).minHeight)
    - stage.lastElementChild.getBoundingClientRect().bottom,
])"""

# Words and numbers that are split over two lines. Chinese may break anywhere.
BROKEN_WORDS = """[...document.querySelectorAll(".stage *")]
  .flatMap((box) => [...box.childNodes].filter((node) => node.data))
  .flatMap((node) => [...node.data.matchAll(/[a-zа-яё\\d]+/gi)].flatMap(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    return range.getClientRects().length > 1 ? [word] : [];
  }))"""

# DejaVu Sans is among the widest system fonts, and Matplotlib brings it to every machine.
FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
DEJAVU = [FONTS / "DejaVuSans.ttf", FONTS / "DejaVuSans-Bold.ttf"]
USE_FONT = """async ([fonts, sizeAdjust]) => {
  for (const [i, weight] of ["normal", "bold"].entries()) {
    const source = `url(data:font/ttf;base64,${fonts[i]})`;
    document.fonts.add(await new FontFace("Wide", source, { weight, sizeAdjust }).load());
  }
  document.documentElement.style.setProperty("--sans", "Wide");
}"""


@pytest.fixture(scope="module")
def gallery(host, tmp_path_factory):
    """The address of a book whose one chapter holds every widget."""
    book = SmallBook(tmp_path_factory.mktemp("widgets"))
    blocks = "".join(f"@widget {name}\n\nAsk.\n\n@reveal\n\nTell.\n\n@end\n\n" for name in NAMES)
    for language in LANGUAGES:
        book.write(f"{language}/index.md", "# Home\n")
        book.write(f"{language}/one.md", f"# One\n\n{blocks}")
    book.configure(languages=LANGUAGES)
    return host(book.build().site)


@pytest.fixture
def show(gallery, visit):
    def open_page(language="en", width=360, **options):
        page = visit(
            gallery + ("" if language == "en" else f"{language}/") + "one/", width, **options
        )
        page.wait_for_function(f"document.querySelectorAll('.stage dl').length == {len(NAMES)}")
        page.evaluate(f"() => {{ {SEEDED} }}")
        return page

    return open_page


def resize(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")


def stage(page, name):
    return page.locator(f"#widget-{name} .stage")


def play(page, name, *steps):
    views = stage(page, name).evaluate(PLAY, steps)
    assert [(s, v["faults"]) for s, v in zip(steps, views, strict=True) if v["faults"]] == [], name
    return views


def look(page, name):
    return play(page, name, {})[0]


def words(page, name):
    return page.locator(f"#widget-{name}").evaluate("section => JSON.parse(section.dataset.words)")


def numbers(text):
    found = NUMBER.findall(text)
    return [Decimal(f"{digits}e{power or 0}".translate(PLAIN)) for digits, power in found]


def agrees(text, answer, spoken, digits=4):
    """Right to the last digit shown, with at least so many digits or else exactly."""
    if isinstance(answer, str):
        return text == spoken[answer]
    shown, answers = numbers(text), answer if isinstance(answer, tuple) else (answer,)

    def close(number, exact):
        # The package's floats give out here, before the widgets' logarithms do.
        if isinstance(exact, float) and abs(exact) < 1e-290:
            return abs(number) < 1e-280
        exact = exact if isinstance(exact, Decimal) else Decimal(float(exact))
        last = min(number.as_tuple().exponent, number.adjusted() - digits + 1) if number else -14
        return abs(number - exact) <= Decimal("0.5001").scaleb(last) + abs(exact) / 10**8

    with localcontext(WIDE):
        return len(shown) == len(answers) and all(map(close, shown, answers))


def mistakes(view, answers, spoken):
    assert list(view["readouts"]) == list(answers)
    assert view["hints"] == []
    return [
        (view["boxes"], key, text, answers[key])
        for key, text in view["readouts"].items()
        if not agrees(text, answers[key], spoken)
    ]


def defaults(name):
    parameters = inspect.signature(FORMULAS[name][0]).parameters.values()
    return {p.name: p.default for p in parameters if p.kind is not p.KEYWORD_ONLY}


def flatten(table, prefix=""):
    for key, value in table.items():
        yield from flatten(value, f"{key}.") if isinstance(value, dict) else [(prefix + key, value)]


@pytest.mark.parametrize("name", NAMES)
def test_words_have_the_same_keys_and_slots_in_each_language(name):
    tables = tomllib.loads((WIDGETS / f"{name}.toml").read_text(encoding="utf-8"))
    assert list(tables) == LANGUAGES
    en, ru, zh = ({key: text.count("{}") for key, text in flatten(t)} for t in tables.values())
    assert en == ru == zh


@pytest.mark.parametrize("name", NAMES)
def test_a_widget_and_the_core_weigh_under_9_kb(name):
    files = [*WIDGETS.glob(f"{name}.*s"), *WIDGETS.glob("core/*.js"), WIDGETS / "core/widget.css"]
    assert sum(len(gzip.compress(path.read_bytes())) for path in files) < 9 * 1024


def test_readouts_match_the_package_at_random_and_in_every_corner(show):
    page, rng, wrong = show("ru"), random.Random(1), []
    for name, (answer, ranges) in FORMULAS.items():
        settings = [[limits.random(rng) for limits in ranges] for _ in range(12)]
        settings += itertools.product(*(limits.corners() for limits in ranges))
        steps = [dict(zip(defaults(name), values, strict=True)) for values in settings]
        spoken = words(page, name)
        for step, view in zip(steps, play(page, name, *steps), strict=True):
            wrong += mistakes(view, answer(**step), spoken)
    assert wrong == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_defaults_in_each_language(show, language):
    page = show(language)
    for name in NAMES:
        view = look(page, name)
        assert view["note"] == ""
        if name in FORMULAS:
            assert mistakes(view, FORMULAS[name][0](), words(page, name)) == []
            assert {k: float(*numbers(v)) for k, v in view["boxes"].items()} == defaults(name)
    shown = look(page, "beta-update")["readouts"]["interval"]
    assert shown == ("[0,09322; 0,2674]" if language == "ru" else "[0.09322, 0.2674]")
    assert "undefined" not in page.locator("article").inner_html().replace("&quot;undefined", "")
    assert page.locator(".stage :is(label, dt, button, .title, .across):empty").count() == 0
    assert page.locator(".canvas:not([aria-label])").count() == 0

    # Widgets have their room before they load, and no more than a few lines too much.
    for width in (360, 1280):
        resize(page, width)
        assert [(name, gap) for name, gap in page.evaluate(SPARE) if not 0 <= gap <= 60] == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("scale", ["100%", "110%"])
def test_a_wide_font_clips_nothing_and_takes_no_more_room(show, language, scale):
    page = show(language, 800)
    fonts = [base64.b64encode(path.read_bytes()).decode() for path in DEJAVU]
    page.evaluate(USE_FONT, [fonts, scale])
    for width in (360, 1280):
        resize(page, width)
        assert [(name, gap) for name, gap in page.evaluate(SPARE) if gap < 0] == []
        assert page.evaluate(BROKEN_WORDS) == []
        for name in NAMES:
            look(page, name)
    resize(page, 360)
    for name, (_, ranges) in FORMULAS.items():
        ends = zip(*((limits.low, limits.high) for limits in ranges), strict=True)
        play(page, name, *(dict(zip(defaults(name), end, strict=True)) for end in ends))


def test_a_bad_entry_gets_a_hint_and_changes_nothing_else(show):
    page = show()
    for name, (_, ranges) in FORMULAS.items():
        before = look(page, name)
        for (control, value), limits in zip(defaults(name).items(), ranges, strict=True):
            entries = ["", "abc", "1/0", "1e999", limits.low - 1e-5, limits.high * 1.001]
            entries += ["2.5"] * limits.whole
            *bad, mended = play(page, name, *({control: entry} for entry in [*entries, value]))
            for view in bad:
                (hint,) = view["hints"]
                assert [float(end) for end in numbers(hint)] == [limits.low, limits.high]
                assert ("whole" in hint) == limits.whole
                assert (view["readouts"], view["picture"]) == (
                    before["readouts"],
                    before["picture"],
                )
            assert mended == before


def test_reset_restores_every_widget(show):
    page = show()
    clicks = {"coins": "toss10", "conditioning": "woods", "sprinkler": "wet", "bulbs": "add_bad"}
    for name in NAMES:
        before = look(page, name)
        steps = [dict.fromkeys(before["boxes"], entry) for entry in ("1", "0.3", "?")]
        *_, changed, after = play(page, name, *steps, clicks.get(name, {}), "reset")
        assert changed["readouts"] != before["readouts"], name
        kept = ["boxes", "hints"] if name == "step-size" else before
        assert [after[key] for key in kept] == [before[key] for key in kept], name


def test_what_is_impossible_or_not_unique_is_explained(show):
    page = show()
    for name, steps, word in [
        ("screening", [{"prevalence": 0, "false_rate": 0}], "impossible"),
        ("bulbs", [{"start": 1, "if_working": 1}, "add_good", "add_bad", "add_good"], "impossible"),
        ("sprinkler", ["rain", "rain", "sprinkler", "sprinkler", "wet"], "impossible"),
        ("intervals", [{"a": 1, "b": 1}], "flat"),
        ("intervals", [{"a": 0.5, "b": 0.9}], "two_peaks"),
        ("markov", [{"vowel": 1, "consonant": 1}], "stuck"),
        ("markov", [{"vowel": 0, "consonant": 0}], "periodic"),
    ]:
        assert play(page, name, *steps)[-1]["note"] == words(page, name)[word].format(2)


def test_bulbs_one_by_one(show):
    page, seen = show(), ("bad", "good", "good", "bad", "good")
    spoken = words(page, "bulbs")
    for values in [(0.99, 0.99, 0.6), *itertools.product((0, 0.3, 1), repeat=3)]:
        setting = dict(zip(defaults("bulbs"), values, strict=True))
        views = play(page, "bulbs", "reset", setting, *(f"add_{b}" for b in seen), "undo")[1:]
        for view, n in zip(views, [0, 1, 2, 3, 4, 5, 4], strict=True):
            assert mistakes(view, bulbs(*values, seen=seen[:n]), spoken) == []
    # Far below the smallest float.
    view = play(page, "bulbs", "reset", "undo", {"if_working": 0.999999}, *["add_bad"] * 70)[-1]
    assert mistakes(view, bulbs(if_working=0.999999, seen=("bad",) * 70), spoken) == []


def test_conditioning_on_each_heading(show):
    page, counts = show(), datasets.mushrooms()
    joint = Joint.from_counts(counts, names=["kind", "habitat"])
    cells = stage(page, "conditioning").locator("tr + tr td").all_inner_texts()
    assert list(map(int, cells)) == list(counts.values())
    for known, other in [("kind", "habitat"), ("habitat", "kind")]:
        for value, share in joint.marginal(known).items():
            (view,) = play(page, "conditioning", value)
            both = joint.marginal(other), joint.given(**{known: value}).marginal(other)
            bars = [pmf[label] for label in both[0] for pmf in both]
            assert agrees(" ".join(view["extra"]), tuple(bars), {}, digits=3)
            assert mistakes(view, {"kept": share * sum(counts.values()), "share": share}, {}) == []
    assert play(page, "conditioning", "woods")[0]["readouts"]["share"] == "1"


def test_sprinkler_under_all_evidence(show):
    def coin(p):
        return {"yes": p, "no": 1 - p}

    wet = {("yes", "yes"): 0.99, ("yes", "no"): 0.8, ("no", "yes"): 0.9, ("no", "no"): 0}
    network = (
        Network()
        .add("rain", coin(0.2))
        .add("sprinkler", {"yes": coin(0.01), "no": coin(0.4)}, parents=["rain"])
        .add("wet", {key: coin(p) for key, p in wet.items()}, parents=["rain", "sprinkler"])
    )
    page, nodes = show(), ["rain", "sprinkler", "wet"]
    joint, spoken = network.marginal(*nodes), words(page, "sprinkler")

    def chance(seen):
        worlds = itertools.product(*([seen[n]] if n in seen else ["yes", "no"] for n in nodes))
        return sum(joint[world] for world in worlds)

    def posterior(node, seen):
        given = network.given(**seen)
        return float(seen[node] == "yes") if node in seen else given.marginal(node)["yes"]

    for clicks in itertools.product(range(4), repeat=3):
        steps = np.repeat(nodes, clicks).tolist()
        seen = {n: ["yes", "no"][k - 1] for n, k in zip(nodes, clicks, strict=True) if k % 3}
        view = play(page, "sprinkler", "reset", *steps)[-1]
        assert mistakes(view, {"evidence": chance(seen)}, spoken) == []
        for node, text in zip(nodes, view["extra"], strict=True):
            assert agrees(text, posterior(node, seen) if chance(seen) else "undefined", spoken)


def test_coins_fall_as_often_as_they_should(show):
    page = show()
    for p in (0, 0.03, 0.5, 1):
        first, *_, view = play(
            page, "coins", {"p": p}, "toss1", "toss10", "toss100", *["toss1000"] * 9
        )
        assert first["readouts"]["tosses"] == "0"
        n, heads = 9111, int(view["readouts"]["heads"])
        assert abs(heads - n * p) <= 4 * (n * p * (1 - p)) ** 0.5
        answers = {"tosses": n, "heads": heads, "frequency": heads / n, "excess": heads - n * p}
        assert mistakes(view, answers, {}) == []


def test_metropolis_behaves_like_the_packages(show):
    page, target = show(), Beta(12, 58)
    for size in (0.02, 0.1, 1):
        views = play(page, "step-size", {"size": size, "from": 0.17}, *["again"] * 30)[1:]
        runs = {
            key: np.array([float(v["readouts"][key]) for v in views])
            for key in views[0]["readouts"]
        }
        draws = metropolis(
            lambda x: 11 * np.log(x) + 57 * np.log1p(-x) if 0 < x < 1 else -np.inf,
            0.17,
            steps=40_000,
            step_size=size,
            rng=1,
        )
        assert runs["accepted"].mean() == pytest.approx(np.mean(np.diff(draws) != 0), abs=0.012)
        assert runs["exact_mean"] == pytest.approx(target.mean(), abs=5e-5)
        # The effective size must foretell how far a run's mean strays from the exact one.
        z = (runs["mean"] - target.mean()) / target.std() * np.sqrt(runs["effective"])
        assert abs(z.mean()) < 0.75
        assert 0.6 < z.std() < 1.5
    corners = [{"size": size, "from": at} for size in (0.0001, 1000) for at in (0.001, 0.999)]
    for view in play(page, "step-size", *corners):
        assert 1 <= float(view["readouts"]["effective"]) < 20


def test_keyboard(show):
    page = show("ru", 1280)
    widget = stage(page, "beta-update")
    widget.get_by_role("slider", name="Успехи").focus()
    for key in ["ArrowRight", "ArrowRight", "Tab"]:
        page.keyboard.press(key)
    assert widget.get_by_role("textbox", name="Успехи").input_value() == "6"
    for typed, result in [("0,5", "Beta(4,5; 58)"), ("3/4", "Beta(4,75; 58)")]:
        widget.locator("[name=successes]").fill("4")
        widget.locator("[name=a]").fill(typed)
        assert look(page, "beta-update")["readouts"]["result"] == result
    widget.get_by_role("slider", name="Априорное a").press("End")
    assert look(page, "beta-update")["boxes"]["a"] == "100"
    widget.get_by_role("button").press("Enter")
    assert look(page, "beta-update")["readouts"]["result"] == "Beta(12; 58)"
    stage(page, "sprinkler").locator("[name=wet]").press("Space")
    assert look(page, "sprinkler")["extra"][0] == "0,3577"


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
def test_dragging(show, touch):
    page = show(has_touch=touch)
    widget, device = stage(page, "likelihood"), page.context.new_cdp_session(page)
    widget.scroll_into_view_if_needed()

    def drag(x, to, y):
        if touch:
            path = [("touchStart", x), ("touchMove", (x + to) / 2), ("touchMove", to)]
            events = [{"type": kind, "touchPoints": [{"x": at, "y": y}]} for kind, at in path]
            for event in [*events, {"type": "touchEnd", "touchPoints": []}]:
                device.send("Input.dispatchTouchEvent", event)
        else:
            page.mouse.move(x, y)
            page.mouse.down()
            page.mouse.move(to, y, steps=3)
            page.mouse.up()

    for plot, start, end in [(0, 33, 45), (0, 26, 10), (1, 22, 35)]:
        axis = widget.locator(".canvas").nth(plot).locator(".axis").last
        left, width, y = axis.evaluate(
            "path => ['x', 'width', 'y'].map(k => path.getBoundingClientRect()[k])"
        )
        drag(left + width * start / 60, left + width * end / 60, y - 30)
    box = widget.get_by_role("slider").last.bounding_box()
    drag(box["x"] + box["width"] * 0.38, box["x"] + box["width"], box["y"] + box["height"] / 2)
    assert mistakes(look(page, "likelihood"), likelihood(35, 45, 10, 15), {}) == []
