// One hand at a table, a moment at a time. The moment is in the address, so Back from Odds finds it.
import { change, respell, state, withValues } from "../../address.js";
import { ask, figures } from "../../answers.js";
import { faces, split } from "../../cards.js";
import { button, note, toolbar } from "../../controls.js";
import { h } from "../../dom.js";
import { percent } from "../../numbers.js";
import { cardsIn } from "./list.js";
import { gameNamed, money } from "./words.js";

const KEYS = { Home: "First", ArrowLeft: "Previous", ArrowRight: "Next", End: "Last" };
const VERBS = { Fold: "folds", Check: "checks", Call: "calls", Bet: "bets", Raise: "raises to", "Take Back": "takes back", Collect: "collects", "Cash Out": "cashes out or insures, for", "Side Bet": "has a side bet, for" };

addEventListener("keydown", (event) => {
  const stepper = document.querySelector(`.steps [data-key="${KEYS[event.key]}"]`);
  if (!stepper || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  stepper.click();
});

const actorOf = (seats) => seats.find((seat) => seat.Action && seat.Action !== "See");
const isPost = (seats) => seats[0].Step !== null && !VERBS[actorOf(seats).Action];

function told(seats) {
  const actor = actorOf(seats);
  if (!actor) return `${seats[0].Street}: ${seats[0].Board}`;
  const { Player, Action, Amount, Bet, Stack } = actor;
  const amount = Amount === null ? "" : ` ${money(Action === "Raise" ? Bet : Amount, actor)}`;
  return `${Player} ${VERBS[Action] ?? `posts ${Action.toLowerCase()}`}${amount}${Stack === 0 ? ", all-in" : ""}`;
}

function price(actor) {
  if (!actor?.ToCall) return "";
  return `Facing ${money(actor.ToCall, actor)} to call: pot odds ${percent(actor.PotOdds)}${actor.Equity === null ? "" : `, equity ${percent(actor.Equity)}`}.`;
}

// Whoever folds at this moment is still in, as they are for its equities. Unknown cards are random.
function inOdds(seats, { inOdds: game, holeSize }) {
  const left = seats.filter((seat) => !seat.HasFolded || seat.Action === "Fold");
  const players = left.toSorted((one, other) => !one.Hole - !other.Hole).map((seat, place) => {
    const key = place ? `opponent${place}` : "me";
    return seat.Hole ? [key, cardsIn(seat.Hole).join(" ")] : [`${key}-range`, "random"];
  });
  return `#${withValues({ view: "odds", game, hole: holeSize, ...Object.fromEntries(players), board: seats[0].Board })}`;
}

// Clockwise from the foot of the table.
function seatAt(seat, place, { length }) {
  const angle = (2 * Math.PI * place) / length;
  const marks = [seat.HasFolded && "out", seat.Action && seat.Action !== "See" && "acting"].filter(Boolean).join(" ");
  return h("li", { class: marks, "--x": -Math.sin(angle).toFixed(3), "--y": Math.cos(angle).toFixed(3) },
    h("b", { title: seat.Player }, h("small", {}, seat.Position), " ", seat.Player),
    seat.Hole ? faces(cardsIn(seat.Hole)) : h("span", { class: "unseen" }, seat.HasFolded ? "" : "not shown"),
    h("span", { class: "holds" },
      h("span", { class: "stack" }, seat.Stack === null ? "" : money(seat.Stack, seat)),
      h("strong", {}, seat.Equity === null ? (seat.HasFolded ? "folded" : "") : percent(seat.Equity))),
    h("span", { class: "bet" }, seat.Bet > 0 && money(seat.Bet, seat)));
}

function replay(rows, player, choices) {
  const inOrder = [...Map.groupBy(rows, (row) => row.Moment).values()];
  const own = Math.max(inOrder[0].findIndex((seat) => (player ? seat.Player === player : seat.IsHero)), 0);
  const moments = inOrder.map((seats) => [...seats.slice(own), ...seats.slice(0, own)]);
  const within = (step) => Math.min(Math.max(step, 1), moments.length);
  const step = within(parseInt(state.get("step")) || moments.findIndex((seats) => !isPost(seats)));
  const go = (to) => () => within(to) === step || respell({ step: within(to) });
  const stepper = (name, sign, to) => button(sign, go(to), { "data-key": name, "aria-label": name, "aria-disabled": within(to) === step });
  const seats = moments[step - 1];
  const game = gameNamed(seats[0].Game, choices);
  return h("div", { class: "replayer" },
    h("div", { class: "stage" },
      h("div", { class: "steps" },
        toolbar(
          stepper("First", "«", 1), stepper("Previous", "‹", step - 1), stepper("Next", "›", step + 1), stepper("Last", "»", Infinity),
          h("span", { class: "note" }, `${step} of ${moments.length}`),
          game.inOdds && h("a", { href: inOdds(seats, game) }, "Open in Odds")),
        h("p", { role: "status" }, h("b", {}, told(seats)), h("span", {}, price(actorOf(seats))))),
      h("div", { class: "felt" },
        h("div", { class: "middle" }, faces(split(seats[0].Board)), h("b", {}, `Pot ${money(seats[0].Pot, seats[0])}`)),
        h("ul", { "aria-label": "Seats" }, seats.map(seatAt))),
      note(`${game.title} · ${seats[0].Currency}. The arrow keys step through the hand. Equity is exact, and is shown once all who are still in have known cards.`)),
    h("ol", { class: "story" }, moments.map((each, place) =>
      h("li", { class: !actorOf(each) && "street" }, button(told(each), go(place + 1), { tabindex: -1, "aria-current": place + 1 === step ? "step" : "false" })))));
}

export function replayer(hand, player, choices) {
  const answer = ask("played/replay", { hand }, { about: "the hand" });
  return {
    subject: hand,
    results: h("section", { class: "panel", "data-key": "replayer" },
      h("div", { class: "heading" }, h("h2", {}, hand), button("Close", () => change({ hand: "", step: "" }))),
      figures("replay", answer, (rows) => replay(rows, player, choices))),
  };
}
