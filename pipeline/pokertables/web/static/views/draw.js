// Draw: five cards and a game give the ranked holds, and what each can become.
import { change, oneOf, state } from "../address.js";
import { ask, figures } from "../answers.js";
import { cardsIn, faces, picker, setAside, split, tray } from "../cards.js";
import { bar, chances, table } from "../charts.js";
import { buttons, gameMenu, gameOption, inputPanel, note, panel, toolbar } from "../controls.js";
import { h } from "../dom.js";
import { count, percent } from "../numbers.js";
import { payTable } from "./pays.js";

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

// The cards that this deck can deal, and those that wait for a game with jokers.
function dealt(deck) {
  const left = deck.map((card) => card.name);
  const [cards, spare] = [[], []];
  for (const card of cardsIn("cards")) (cards.length < 5 && left.includes(card) && left.splice(left.indexOf(card), 1) ? cards : spare).push(card);
  return { cards, spare };
}

export function show(choices) {
  const name = oneOf("game", [FIVE_CARD_DRAW, ...choices.games].map((each) => each.name), FIVE_CARD_DRAW.name);
  const machine = choices.games.find((each) => each.name === name);
  const discards = oneOf("discards", DISCARDS, DISCARDS[0], "limit on discards");
  const deck = (machine ?? choices).cards;
  const { cards, spare } = dealt(deck);
  const put = (hand) => change({ cards: hand.join(" "), hold: "" });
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
        picker(deck, cards.map((card) => [card, "dealt"]), (card) => put([...cards.slice(0, 4), card])),
        note("Click a card in the hand to put it back. A sixth card takes the place of the fifth."),
        setAside(spare)),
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
