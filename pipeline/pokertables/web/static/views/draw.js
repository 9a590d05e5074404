// Draw: five cards and a game give the ranked holds, and what each can become. A video poker
// game also has pays to edit, and a return.
import { BadAddress, change, oneOf, quoted, state } from "../address.js";
import { ask, figures } from "../answers.js";
import { faces, picker, placesIn, setAside, split, tray, withoutGaps } from "../cards.js";
import { bar, chances, fact, facts, table } from "../charts.js";
import { button, buttons, field, gameMenu, gameOption, inputPanel, note, panel, toolbar } from "../controls.js";
import { h } from "../dom.js";
import { count, finePercent, percent } from "../numbers.js";
import { isRefused, readBox } from "../undo.js";

export const title = "Draw";
const FIVE_CARD_DRAW = { name: "draw", title: "Five-card draw" };
const DISCARDS = ["3", "4", "5"];
const ABOUT_DRAWS = "Draws is the number of ways to replace the other cards.";

const heldCards = (row) => (row.Hold ? faces(split(row.Hold)) : "Nothing");
const drawsColumn = ["Draws", (row) => count(row.Draws), "number wide"];

const machineHolds = ({ rows, about }) =>
  panel("What to hold, best first",
    note(`${about} Cost is the value lost against the best hold. ${ABOUT_DRAWS}`),
    table(rows, [
      ["Hold", heldCards],
      ["", (row) => bar(row.ExpectedValue / rows[0].ExpectedValue), "chart"],
      ["Value", (row) => row.ExpectedValue.toFixed(4), "number strong"],
      ["Cost", (row) => row.Cost.toFixed(4), "number"],
      drawsColumn,
    ]));

function drawHolds({ rows, about, categories }, discards) {
  const keyOf = (row) => row.Hold || "nothing";
  const chosen = rows.find((row) => keyOf(row) === state.get("hold")) ?? rows[0];
  const choose = (row) => () => {
    change({ hold: keyOf(row) });
    document.querySelector("#results .panel").scrollIntoView({ block: "nearest", behavior: "smooth" });
  };
  return [
    panel([chosen === rows[0] ? "After the best hold:" : "After holding:", heldCards(chosen)],
      chances(categories.map(({ Hand, column }) => ({ Hand, Probability: chosen[column] })))),
    panel("What to hold, best first",
      note(`At most ${discards} cards may be discarded. Choose a hold to see what it becomes.`),
      table(rows, [
        ["Hold", (row) => h("button", { type: "button", "aria-pressed": row === chosen }, heldCards(row))],
        ["", (row) => bar(row.Beats / rows[0].Beats), "chart"],
        ["Beats", (row) => percent(row.Beats), "number strong"],
        drawsColumn,
      ], (row) => ({ class: row === chosen ? "choice chosen" : "choice", onclick: choose(row) })),
      note(`${about} ${ABOUT_DRAWS}`)),
  ];
}

const written = (pays) => [...pays].map((pair) => pair.join("="));

function typedPays(game) {
  const typed = state.getAll("pay").map((pay) => pay.split(/=(.*)/s, 2));
  const isKnown = ([line]) => game.pays.some((row) => row.line === line);
  const unknown = typed.find((pay) => !isKnown(pay));
  if (unknown) throw new BadAddress(`${game.title} has no pay line ${quoted(unknown[0])}.`, { pay: written(typed.filter(isKnown)) });
  return new Map(typed);
}

const returnPanel = ({ summary, lines }, isEdited) =>
  panel(`The game${isEdited ? " with your pays" : ""}, under best play`,
    facts(
      fact("Return", finePercent(summary.Return)),
      fact("Hands that pay", percent(summary.HitFrequency)),
      fact("Variance", summary.Variance.toFixed(2)),
      summary.BreakEvenRoyal && fact("Break-even royal", summary.BreakEvenRoyal.toFixed(1))),
    note("Return is what comes back of each coin bet.",
      summary.BreakEvenRoyal && " Break-even royal is the pay for a royal flush at which that is 100%."),
    h("details", {}, h("summary", {}, "Line by line"),
      table(lines, [
        ["Line", (row) => row.Line, "wraps"],
        ["Chance", (row) => percent(row.Probability), "number"],
        ["Return", (row) => finePercent(row.Return), "number"],
      ])));

function payTable(game) {
  const typed = typedPays(game);
  const given = [...typed].filter(([, pay]) => pay?.trim()); // An empty box stands for the usual pay.
  const query = { game: game.name, pay: written(given) };
  const box = ({ line, pays }) => {
    const changes = (pay) => ({ pay: written(typedPays(game).set(line, pay)).filter((each) => each !== `${line}=${pays}`) });
    const question = (pay) => ["pay", { game: game.name, pay: pay.trim() && `${line}=${pay}` }];
    const text = typed.get(line) ?? String(pays);
    const read = readBox(`${game.name} ${line}`, text, { question, changes, usual: String(pays), control: `pay-${line}` });
    return field("input", `pay-${line}`, text, changes, { inputmode: "decimal", size: 6, placeholder: pays, "aria-invalid": isRefused(read) });
  };
  const answer = ask("return", query, { about: "the best play of every deal" });
  return {
    query,
    controls: panel("Pays for each coin",
      h("div", { class: "pays" }, game.pays.map((row) => h("label", {}, row.line, box(row)))),
      button("Restore the pays", () => change({ pay: "" }))),
    results: figures("return", answer, (value) => returnPanel(value, given.length > 0)),
    gist: figures("return", answer, ({ summary }) => `Return ${finePercent(summary.Return)}`, "span"),
  };
}

// The cards that this deck can deal, and those that wait for a game with jokers.
function dealt(deck) {
  const left = deck.map((card) => card.name);
  const [cards, aside] = [[], []];
  for (const card of withoutGaps(placesIn("cards"))) (cards.length < 5 && left.includes(card) && left.splice(left.indexOf(card), 1) ? cards : aside).push(card);
  return { cards, aside };
}

export function show(choices) {
  const name = oneOf("game", [FIVE_CARD_DRAW, ...choices.games].map((each) => each.name), FIVE_CARD_DRAW.name);
  const machine = choices.games.find((each) => each.name === name);
  const discards = oneOf("discards", DISCARDS, DISCARDS[0], "limit on discards");
  const deck = (machine ?? choices).cards;
  const { cards, aside } = dealt(deck);
  const put = (hand, picked) => change({ cards: [...hand, ...aside.filter((card) => card !== picked)].join(" "), hold: "" });
  // Each game's edited pays wait in the address for its return.
  const chooseGame = (to) => change({ game: to, [`pay-${name}`]: state.getAll("pay"), pay: state.getAll(`pay-${to}`), [`pay-${to}`]: "" });

  const pays = machine && payTable(machine);
  const question = machine ? { ...pays.query, cards: cards.join(" ") } : { discards, cards: cards.join(" ") };
  const holds = cards.length === 5 && ask(machine ? "hold" : "draw", question, { about: "every way to draw" });
  return {
    subject: [(machine ?? FIVE_CARD_DRAW).title, ...cards].join(" "),
    controls: [
      inputPanel("Pick five cards", { cards: "", hold: "" },
        toolbar(
          gameMenu(name, chooseGame, gameOption(FIVE_CARD_DRAW), h("optgroup", { label: "Video poker" }, choices.games.map(gameOption))),
          !machine && h("div", { class: "labelled" }, "Discard up to",
            buttons("Most discards", DISCARDS.map((most) => [most, most]), discards, (most) => change({ discards: most })))),
        h("div", { class: "seats" }, h("div", { class: "row" }, h("div", { class: "seat active" }, tray(cards, 5, put)))),
        picker(deck, cards.map((card) => [card, "dealt"]), (card) => put([...cards.slice(0, 4), card], card)),
        note("Click a card in the hand to put it back. A sixth card takes the place of the fifth."),
        setAside(aside)),
      pays?.controls,
    ],
    results: [
      pays?.results,
      holds
        ? figures("holds", holds, (value) => (machine ? machineHolds(value) : drawHolds(value, discards)))
        : note(`Pick ${5 - cards.length} more to rank the holds.`),
    ],
    gist: [holds && figures("holds", holds, ({ rows }) => `Hold ${rows[0].Hold || "nothing"}`, "span"), pays?.gist],
  };
}
