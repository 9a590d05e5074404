// Odds: pick the cards that you have seen, and watch the chances move.
import { faces, picker, split, tray } from "./cards.js";
import { bar, chances, count, fact, percent, table } from "./charts.js";
import { button, h, note, panel, sizeSwitch } from "./dom.js";

export const title = "Odds";
const MOST_OPPONENTS = 9;

// Where cards can go. Five cards have no board, and there is always one free seat.
function zonesOf(state, size) {
  const zone = (key, label, badge, most, places = most) =>
    ({ key, label, badge, most, places, cards: split(state.get(key)) });
  const dead = zone("dead", "Dead cards", "dead", 52, 1);
  if (size === "5") return [zone("me", "My cards", "me", 5), dead];
  const seats = Array.from({ length: MOST_OPPONENTS }, (_, n) =>
    ({ ...zone(`opponent${n + 1}`, `Opponent ${n + 1}`, `opp ${n + 1}`, 2), isOpponent: true }));
  const taken = seats.findLastIndex((seat) => seat.cards.length) + 1;
  return [zone("me", "My cards", "me", 2), zone("board", "Board", "board", 5), ...seats.slice(0, taken + 1), dead];
}

function controls({ state, change, choices }, size, zones) {
  const hasRoom = (zone) => zone.cards.length < zone.most;
  const chosen = Math.max(zones.findIndex((zone) => zone.key === state.get("to")), 0);
  const active = zones.slice(chosen).find(hasRoom) ?? zones.find(hasRoom);
  const put = (zone, cards) => change({ [zone.key]: cards.join(" "), to: zone.key });
  const blank = Object.fromEntries([...state.keys()].map((key) => [key, ""]));
  const [mine, next] = zones;
  const resize = (to) => {
    const seen = [...mine.cards, ...(next.key === "board" ? next.cards : [])];
    const [me, board] = to === "5" ? [seen.slice(0, 5), []] : [seen.slice(0, 2), seen.slice(2)];
    if (to !== size) change({ ...blank, size: to, me: me.join(" "), board: board.join(" "), dead: state.get("dead") });
  };
  return panel("Pick the cards that you have seen",
    h("div", { class: "toolbar" }, sizeSwitch(size, resize), button("Clear", () => change({ ...blank, size }))),
    // The deck comes first, so that it stays put as the hands grow.
    picker(choices.cards, zones.flatMap((zone) => zone.cards.map((card) => [card, zone.badge])),
      (card) => put(active, [...active.cards, card])),
    h("div", { class: "zones" }, zones.map((zone) =>
      h("div", { class: `zone${zone === active ? " active" : ""}`, onclick: (event) => event.target.matches(".empty") && change({ to: zone.key }) },
        button(zone.label, () => change({ to: zone.key }), { "aria-pressed": zone === active }),
        tray(zone.cards, zone.places, zone.key, (place) => put(zone, zone.cards.toSpliced(place, 1)))))),
    note(`The next card goes to: ${active.label}. Click a card in a hand to put it back.`));
}

const oddsPanel = ({ rows, deals, best, outs }) =>
  panel("What my hand can become",
    h("dl", { class: "facts" },
      fact("Best still possible", best),
      fact("Possible deals", count(deals)),
      outs && fact(`Outs: ${outs.length}`, outs.length ? faces(outs) : "none")),
    chances(rows, ["Or better", (row) => percent(row.AtLeast), "number"], ["Deals", (row) => count(row.Count), "number wide"]),
    note(`Outs are the cards that raise my hand's category, whether or not they win${outs ? "" : ". They show with one card to come"}.`));

const equityPanel = (rows, players) =>
  panel("Who wins",
    table(rows, [
      ["Player", (row) => players[row.Player - 1].label.replace("My cards", "Me")],
      ["Cards", (row) => faces(players[row.Player - 1].cards)],
      ["", (row) => bar(row.Equity, 1), "chart"],
      ["Equity", (row) => percent(row.Equity), "number strong"],
      ["Wins", (row) => percent(row.Wins / row.Deals), "number wide"],
      ["Ties", (row) => percent(row.Ties / row.Deals), "number wide"],
    ]));

export async function show(page) {
  const size = page.state.get("size") ?? "7";
  const zones = zonesOf(page.state, size);
  page.controls(controls(page, size, zones));
  const text = (chosen) => chosen.flatMap((zone) => zone.cards).join(" ");
  const [mine] = zones;
  const board = zones.filter((zone) => zone.key === "board");
  const others = zones.filter((zone) => zone !== mine && zone.key !== "board");
  const players = [mine, ...others.filter((zone) => zone.isOpponent && zone.cards.length === 2)];
  const hasShowdown = mine.cards.length === 2 && players.length > 1;
  const [odds, equity] = await Promise.all([
    page.get("odds", { cards: text([mine, ...board]), dead: text(others), size }),
    hasShowdown && page.get("equity", [
      ...players.map((player) => ["player", text([player])]),
      ["board", text(board)],
      ["dead", text(others.filter((zone) => !players.includes(zone)))],
    ]),
  ]);
  page.results(
    equity && equityPanel(equity, players),
    oddsPanel(odds),
    !equity && size === "7" && note("Give yourself and an opponent two cards each to see who wins."));
  const likeliest = odds.rows.reduce((most, row) => (row.Count > most.Count ? row : most));
  page.headline(
    equity && h("span", {}, `Equity ${percent(equity[0].Equity)}`),
    h("span", {}, `${likeliest.Hand} ${percent(likeliest.Probability)}`));
}
