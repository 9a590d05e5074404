"""A real Superset on 127.0.0.1 imports the export, gives the known figures, and draws them."""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx2
import polars as pl
import pytest
from benchmarks.browser import chromium

import dealer
import pokertables
from exports.summaries import SUMMARIES
from exports.test_measures import LINES, STATISTICS, TOURNAMENTS, USUAL
from helpers import expected
from pokertables import Deck

pytestmark = pytest.mark.superset

ENVIRONMENT = Path(sys.prefix) / "superset"
ADMIN = {"username": "admin", "password": secrets.token_hex()}
DRAWS = {
    "Made hands on the flop": "Made",
    "Flush draws": "FlushDraw",
    "Straight draws": "StraightDraw",
}
FREQUENCIES = "How often each hand is dealt"
HEAT_MAP = "Equity against a random hand (suited above the diagonal)"
CLASSES = "Classes on these flops"
STATS = {
    "Hands": "Hands",
    "Winnings": "Net",
    "Win rate": "BigBlindsPer100",
    "Expected": "ExpectedBigBlindsPer100",
    "VPIP": "Vpip",
    "PFR": "Pfr",
}
HITS = {
    "Flops hit, and their exact expectation": "Made",
    "Flush draws flopped": "FlushDraw",
    "Straight draws flopped": "StraightDraw",
}
RUNNING, POSITIONS = "Winnings over time", "BB per 100, by position"
GRID = "BB per 100, by known cards (suited above the diagonal)"
BY_POSITION = ("Before the flop", "Before the flop, continued", "Showdowns")
STREETS, BOTH = "By street", "By street and position"
PRIZES, BUY_INS = "Net prizes over time", "By buy-in"
MY_CHARTS = {*STATS, *HITS, RUNNING, POSITIONS, GRID, *BY_POSITION, STREETS, BOTH}
MY_CHARTS |= {*TOURNAMENTS, PRIZES, BUY_INS}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    home = tmp_path_factory.mktemp("superset")
    (home / "config.py").write_text(f"SECRET_KEY = {secrets.token_hex()!r}\n")
    settings = {"SUPERSET_HOME": str(home), "SUPERSET_CONFIG_PATH": str(home / "config.py")}
    options = {"env": os.environ | settings | {"PYTHONPATH": ""}, "cwd": home}
    superset = ENVIRONMENT / "bin" / "superset"
    person = ADMIN | {"firstname": "Test", "lastname": "Admin", "email": "admin@example.com"}
    admin = ["fab", "create-admin", *(f"--{name}={value}" for name, value in person.items())]
    for step in (["db", "upgrade"], admin, ["init"]):
        subprocess.run([superset, *step], check=True, **options)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    run = [superset, "run", "--host=127.0.0.1", f"--port={port}", "--with-threads"]
    with subprocess.Popen(run, **options) as server:
        try:
            wait_for(server, port)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def wait_for(server, port):
    deadline = time.monotonic() + 300
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.5)
    pytest.fail("Superset did not start")


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    """Enough of Ada's cash hands for a picture, her tournaments, and a table of awkward names."""
    folder = tmp_path_factory.mktemp("histories")
    files = {
        "cash": dealer.history(6_000, 0),
        "tournament": dealer.history(200, 2, tournament=True),
        "gg": dealer.history(100, 4, site="GGPoker", game="omaha", tournament=True, wild=True),
        "awkward": dealer.history(100, 5, game="omaha", tournament=True, wild=True),
        "summaries": SUMMARIES,
    }
    for name, text in files.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    pokertables.load(folder, played=folder / "store")
    return folder / "store"


@pytest.fixture(scope="module")
def api(address, store, tmp_path_factory):
    """Signed in, with two decks' exports imported; the standard one, with played hands, twice."""
    with httpx2.Client(base_url=f"{address}/api/v1", timeout=120, trust_env=False) as client:
        token = client.post("security/login", json=ADMIN | {"provider": "db"}).json()
        client.headers["Authorization"] = f"Bearer {token['access_token']}"
        client.headers["X-CSRFToken"] = client.get("security/csrf_token/").json()["result"]
        for deck, times in [(Deck(), 2), (Deck(wild=2), 1)]:
            folder = tmp_path_factory.mktemp("export") / "Zoë's #1 (50%) @home"
            pokertables.export("superset", folder, deck=deck, with_played=times > 1, played=store)
            files = {"formData": ("dashboard.zip", (folder / "dashboard.zip").read_bytes())}
            for _ in range(times):
                done = client.post("dashboard/import/", files=files, data={"overwrite": "true"})
                assert done.status_code == 200, done.text
        yield client


def figures(api, deck="standard"):
    """The rows of each chart of a deck's exact tables, by its title."""
    found = {}
    for chart in api.get(f"dashboard/poker-{deck}/charts").json()["result"]:
        if chart["slice_name"] in MY_CHARTS:
            continue
        answer = api.get(f"chart/{chart['id']}/data/")
        assert answer.status_code == 200, answer.text
        found[chart["slice_name"]] = answer.json()["result"][0]["data"]
    return found


def by(rows, key, value):
    return {row[key]: row[value] for row in rows}


def test_a_second_import_makes_no_copies(api):
    counts = [api.get(f"{kind}/").json()["count"] for kind in ("database", "dashboard", "chart")]
    assert counts == [2, 2, 6 + len(MY_CHARTS) + 1]


def test_each_filter_reaches_the_charts_of_its_tabs_alone(api):
    titles = by(api.get("dashboard/poker-standard/charts").json()["result"], "id", "slice_name")
    metadata = json.loads(api.get("dashboard/poker-standard").json()["result"]["json_metadata"])
    of_tournaments = {*TOURNAMENTS, PRIZES, BUY_INS}
    wanted = {
        "MySeats": MY_CHARTS - of_tournaments,
        "MyTournaments": of_tournaments,
        "FlopHits": {CLASSES, *DRAWS},
    }
    for each in metadata["native_filter_configuration"]:
        reached = {titles[chart] for chart in titles.keys() - set(each["scope"]["excluded"])}
        assert reached == wanted[each["id"].split("-")[1]]


def test_each_charts_figures(api):
    charts = figures(api)
    assert charts.keys() == {FREQUENCIES, HEAT_MAP, CLASSES, *DRAWS}
    for size, case in zip(("Five cards", "Seven cards"), expected("hand_counts"), strict=False):
        counts, total = case["counts"], sum(case["counts"].values())
        assert by(charts[FREQUENCIES], "Hand", f"{size}: hands") == counts
        shares = {hand: count / total for hand, count in counts.items()}
        assert by(charts[FREQUENCIES], "Hand", size) == pytest.approx(shares)
    grid = {row["RowRank"] + row["ColumnRank"]: row["Mean Equity"] for row in charts[HEAT_MAP]}
    assert len(grid) == 169
    on_flops = by(charts[CLASSES], "Class", "Mean Equity")
    for cell, name, equity in [("AA", "AA", 0.8520), ("AK", "AKs", 0.6704), ("27", "72o", 0.3458)]:
        assert [grid[cell], on_flops[name]] == pytest.approx([equity] * 2, abs=5e-5)
    hits = pokertables.hits("random")
    for title, kind in DRAWS.items():
        wanted = by(hits.filter(pl.col("Count") > 0, Kind=kind).to_dicts(), "Label", "Probability")
        assert by(charts[title], kind, "Share") == pytest.approx(wanted)


@pytest.fixture(scope="module")
def mine(api):
    """The rows of a chart of played hands, under more filters."""
    charts = by(api.get("dashboard/poker-standard/charts").json()["result"], "slice_name", "id")

    def rows(title, dates="No filter", **picks):
        context = json.loads(api.get(f"chart/{charts[title]}").json()["result"]["query_context"])
        filters = context["queries"][0]["filters"]
        filters[0]["val"] = dates
        filters += [{"col": column, "op": "IN", "val": pick} for column, pick in picks.items()]
        answer = api.post("chart/data", json=context)
        assert answer.status_code == 200, answer.text
        return answer.json()["result"][0]["data"]

    return rows


def test_my_figures_agree_with_player_stats(mine, store):
    stats = pokertables.scan("PlayerStats", played=store).collect()
    some = stats.filter(pl.col("Player").is_in(["Ada", "=1+1", "<b>'\"; --"]), Site="PokerStars")
    assert some["Player"].n_unique() == 3
    for row in some.to_dicts():
        picks = {"PlayerName": [f"{row['Player']} ({row['Site']})"], "Game": [row["Game"]]}
        for title, column in STATS.items():
            [figure] = mine(title, Currency=[row["Currency"]], **picks)[0].values()
            assert figure == pytest.approx(float(row[column]))


def test_my_charts_agree_with_the_seats(mine, store):
    seats = pokertables.scan("PlayedSeats", played=store).collect()
    of_ada = seats.filter(Player="Ada", Currency="USD")
    chosen = of_ada.filter(pl.col("PlayedAt").dt.date() == of_ada["PlayedAt"].max().date())
    assert 0 < chosen.height < of_ada.height
    picks = {
        "PlayerName": ["Ada (PokerStars)"],
        "Stake": ["NL 0.50/1.00"],
        "dates": f"{chosen['PlayedAt'].min().date()} : ",
    }
    lines = mine(RUNNING, **picks)
    for name, column in LINES.items():
        net = pl.col(column).cast(float)
        running = chosen.sort("PlayedAt").select(pl.col("PlayedAt").dt.epoch("ms"), net.cum_sum())
        line = by(lines, "ChartTime", f"Running {name}")
        assert len(line) > 20 and line[max(line)] == pytest.approx(running[-1, 1])
        assert line == pytest.approx(
            {time: running.filter(pl.col("PlayedAt") <= time)[-1, 1] for time in line}
        )
    for kind, net in [("", pl.col("Net").cast(float)), ("Expected ", pl.col("ExpectedNet"))]:
        positions = by(mine(POSITIONS, **picks), "Position", f"{kind}BB per 100")
        assert positions == pytest.approx(
            dict(chosen.group_by("Position").agg(100 * net.mean()).rows())
        )
    cells = {
        re.sub(r"\W", "", row["RowHeading"] + row["ColumnHeading"]): row["BB per 100"]
        for row in mine(GRID, **picks)
    }
    by_class = chosen.group_by("Class").agg(100 * pl.col("Net").cast(float).mean()).rows()
    assert cells == pytest.approx(
        {name[1::-1] if name.endswith("o") else name[:2]: value for name, value in by_class}
    )


@pytest.mark.parametrize(
    ("filters", "picks"),
    [
        ({}, {"PlayerName": ["Ada (PokerStars)", "Hero (GGPoker)"]} | USUAL),
        (
            {"player": "Tex", "stake": "NL 0.50/1.00", "where": "PlayedAt >= '2026-01-08'"},
            {
                "PlayerName": ["Tex (PokerStars)"],
                "Stake": ["NL 0.50/1.00"],
                "dates": "2026-01-08 : ",
            },
        ),
        (
            {"site": "GGPoker", "game": "omaha", "currency": "Tournament Chips"},
            {"PlayerName": ["Ada (PokerStars)", "Hero (GGPoker)"], "Site": ["GGPoker"]},
        ),
    ],
)
def test_my_statistics_agree_with_stats(mine, store, filters, picks):
    filters = {"game": "holdem", "currency": "USD", "played": store} | filters
    whole, placed = (pokertables.stats(by=way, **filters) for way in (None, "position"))
    of_hand = pl.col("Street").is_in(["Preflop", "Showdown"])
    for titles, keys, rows in [
        (BY_POSITION, ["Position"], placed.filter(of_hand)),
        ([STREETS], ["Street"], whole.filter(~of_hand)),
        ([BOTH], ["Street", "Position"], placed.filter(~of_hand)),
    ]:
        found = {
            (each.name, kind, *map(row.get, keys)): row[f"{each.title} {kind}"]
            for title in titles
            for row in mine(title, **picks)
            for each in STATISTICS
            for kind in ("Share", "Chances")
            if row.get(f"{each.title} Chances")
        }
        wanted = {
            (row["Statistic"], kind, *map(row.get, keys)): row[kind]
            for row in rows.to_dicts()
            for kind in ("Share", "Chances")
        }
        assert wanted and found == pytest.approx(wanted)


def test_my_tournaments_agree_with_results(mine, store):
    for row in pokertables.results(tournaments=True, played=store).to_dicts():
        picks = {column: [row[column] or "Unknown"] for column in ("Game", "Currency")}
        for title, column in TOURNAMENTS.items():
            assert mine(title, **picks) == [{title: pytest.approx(float(row[column]))}]
        line = by(mine(PRIZES, **picks), "ChartTime", "Running Net Prizes")
        assert line[max(line)] == pytest.approx(float(row["Net"]))
    chosen = {"game": "holdem", "currency": "USD", "where": "StartedAt < '2026-03-02'"}
    stakes = pokertables.results(tournaments=True, by="stake", played=store, **chosen)
    wanted = dict(stakes.select(pl.col("Stake").cast(float), "Roi").rows())
    found = by(mine(BUY_INS, dates=" : 2026-03-02", **USUAL), "Stake", "ROI")
    assert found == pytest.approx(wanted)


def test_my_flops_agree_with_luck(mine, store):
    luck = pokertables.luck("Ada", played=store)
    for title, kind in HITS.items():
        rows, wanted = (
            mine(title, PlayerName=["Ada (PokerStars)"]),
            luck.filter(Kind=kind).to_dicts(),
        )
        assert by(rows, "Label", "Hit") == by(wanted, "Label", "Observed")
        assert by(rows, "Label", "Expected") == pytest.approx(by(wanted, "Label", "Expected"))
        assert mine(title, PlayerName=["Tex (PokerStars)"]) == []


@pytest.mark.parametrize("picks", [{"Game": ["holdem"]}, {"Currency": ["Tournament Chips"]}])
def test_no_figure_pools_games_or_currencies(mine, picks):
    for title in (*STATS, RUNNING, POSITIONS, *BY_POSITION, STREETS):
        rows = pl.DataFrame(mine(title, PlayerName=["Ada (PokerStars)"], Position=["BB"], **picks))
        figures = rows.drop("ChartTime", "Position", "Street", strict=False)
        assert rows.height and {*figures.unpivot()["value"]} == {None}
    assert all(mine(title, Game=["holdem"]) == [{title: None}] for title in TOURNAMENTS)


def test_another_deck_has_the_charts_that_its_tables_serve(api):
    charts = figures(api, "wild-2")
    assert charts.keys() == {FREQUENCIES}
    assert by(charts[FREQUENCIES], "Hand", "Five cards: hands")["Five of a Kind"] == 672


def test_every_saved_metric_runs(api):
    totals = {}
    for dataset in api.get("dataset/?q=(page_size:100)").json()["result"]:
        saved = api.get(f"dataset/{dataset['id']}").json()["result"]["metrics"]
        if names := [metric["metric_name"] for metric in saved]:
            source = {"id": dataset["id"], "type": "table"}
            answer = api.post(
                "chart/data", json={"datasource": source, "queries": [{"metrics": names}]}
            )
            assert answer.status_code == 200, answer.text
            [totals[dataset["table_name"]]] = answer.json()["result"][0]["data"]
    assert totals["Five"] == totals["Five (wild-2)"] == {"Sum of FiveEquiv": 2_598_960, "Share": 1}
    assert totals["Seven"]["Sum of SevenEquiv"] == 133_784_560
    assert totals["FlopHands"]["Sum of FlopHandEquiv"] == 25_989_600


@pytest.fixture(scope="module")
def page(api, address):
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1700, "height": 1340})
        page.set_default_timeout(120_000)
        page.route(lambda url: not url.startswith(address), lambda route: route.abort())
        form = page.request.get(f"{address}/login/").text()
        token = re.search(r'id="csrf_token"\s+value="(.+?)"', form)[1]
        page.request.post(f"{address}/login/", form=ADMIN | {"csrf_token": token})
        page.goto(f"{address}/superset/dashboard/poker-standard/")
        yield page


def photograph(page, name, canvases):
    from playwright.sync_api import expect

    expect(page.locator(".chart-container canvas:visible")).to_have_count(canvases, timeout=120_000)
    page.wait_for_timeout(2_000)  # The bars grow into place.
    page.screenshot(path=ENVIRONMENT / name)
    expect(page.get_by_role("alert")).to_have_count(0)


def pick(page, column, label):
    page.get_by_role("combobox", name=f"NATIVE_FILTER-{column}").focus()
    page.keyboard.type(label)
    page.locator(".ant-select-item-option", has_text=label).last.click()


def test_my_hands_in_chromium(page, store):
    """It opens on the heroes, in their usual currency."""
    stats = pokertables.scan("PlayerStats", played=store).filter("IsHero").collect()

    def wait_for_winnings(currency):
        net = stats.filter(Game="holdem", Currency=currency)["Net"].sum()
        page.locator(".header-line", has_text=f"{abs(net):,.2f}").wait_for()

    wait_for_winnings("USD")
    photograph(page, "superset-my-hands.png", canvases=6)
    pick(page, "MySeats-Currency", "Tournament Chips")
    page.get_by_role("button", name="Apply filters").click()
    wait_for_winnings("Tournament Chips")


def test_the_date_filter_in_chromium(page, address, store):
    dates, name = "'2026-01-08 : '", "NATIVE_FILTER-MySeats-Date"
    picked = f"(id:{name},extraFormData:(time_range:{dates}),filterState:(value:{dates}))"
    page.goto("about:blank")  # So that no earlier request answers.
    with page.expect_response(is_chart_of("ChartTime")) as answer:
        page.goto(f"{address}/superset/dashboard/poker-standard/?native_filters=({name}:{picked})")
    line = by(answer.value.json()["result"][0]["data"], "ChartTime", "Running Winnings")
    seats = pokertables.scan("PlayedSeats", played=store).filter("IsHero", Currency="USD")
    net = seats.filter(pl.col("PlayedAt") >= pl.date(2026, 1, 8)).collect()["Net"].sum()
    assert line[max(line)] == pytest.approx(float(net))
    page.locator(".header-line", has_text=f"{abs(net):,.2f}").wait_for()


def test_my_statistics_and_tournaments_in_chromium(page, address, store):
    from playwright.sync_api import expect

    page.goto(f"{address}/superset/dashboard/poker-standard/")
    page.get_by_role("tab", name="My statistics").click()
    page.set_viewport_size({"width": 1700, "height": 2400})
    rows = pokertables.stats(game="holdem", currency="USD", played=store)
    for row in rows.filter(pl.col("Statistic").is_in(["Vpip", "CBet"])).to_dicts():
        shown = page.get_by_role("row").filter(has_text=f"{row['Share']:.1%}")
        shown.filter(has_text=f"{row['Chances']:,}").first.wait_for()
    streets = page.get_by_role("cell").filter(has_text=re.compile("^(Flop|Turn|River)$"))
    expect(streets).to_have_text(
        ["Flop", "Turn", "River", *["Flop"] * 6, *["Turn"] * 6, *["River"] * 6], timeout=120_000
    )
    photograph(page, "superset-my-statistics.png", canvases=0)

    page.get_by_role("tab", name="My tournaments").click()
    page.set_viewport_size({"width": 1700, "height": 900})
    rows = pokertables.results(tournaments=True, game="holdem", currency="USD", played=store)
    page.locator(".header-line", has_text=f"{rows['Net'].item():,.2f}").wait_for()
    photograph(page, "superset-my-tournaments.png", canvases=1)


def test_every_hand_in_chromium(page):
    from playwright.sync_api import expect

    page.get_by_role("tab", name="Every hand").click()
    page.set_viewport_size({"width": 1700, "height": 1220})
    page.mouse.move(0, 0)
    page.get_by_text("58,627,800").wait_for()
    page.get_by_text("85.2%").first.wait_for()
    photograph(page, "superset.png", canvases=4)

    pick(page, "FlopHits-Class", "JTs")
    with page.expect_response(is_chart_of("Made order")) as answer:
        page.get_by_role("button", name="Apply filters").click()
    counts = expected("boards")["flops_by_hole"]["Js Ts"]["Made"]
    assert by(answer.value.json()["result"][0]["data"], "Made", "Share") == pytest.approx(
        {label: count / 19_600 for label, count in counts.items()}
    )
    expect(page.get_by_text("57.5%")).to_be_visible(timeout=120_000)
    expect(page.get_by_text("85.2%")).to_have_count(0)


def is_chart_of(field):
    return lambda response: "chart/data" in response.url and field in response.request.post_data
