// Whose hands, and which of them. The filters are in the address, and apply to every part.
import { BadAddress, change, oneOf, quoted, state } from "../../address.js";
import { ask, holdQuestions } from "../../answers.js";
import { button, field, inputPanel, note, panel } from "../../controls.js";
import { h } from "../../dom.js";
import { counted } from "../../numbers.js";
import { gameNamed } from "./words.js";

const POSITIONS = ["EP", "LJ", "HJ", "CO", "BTN", "SB", "BB"];
const NO_FILTERS = { site: "", game: "", currency: "", stake: "", position: "", since: "", until: "" };

const given = (key) => state.get(key) ?? "";

function day(key) {
  const isDay = /^\d{4}-\d\d-\d\d$/.test(given(key));
  if (given(key) && !isDay) throw new BadAddress(`${quoted(given(key))} is no date.`, { [key]: "" });
  return given(key);
}

// No figure mixes games or currencies, so one is always chosen: at first, the most played.
export function chosen({ players }) {
  const usual = players[0]?.IsHero ? "" : (players[0]?.Player ?? "");
  const whose = { player: given("player").trim() ? given("player") : usual, site: given("site") };
  const answer = ask("played/results", { ...whose, by: "stake" }, { slot: "stakes", about: "the games and stakes" });
  if (!answer.value && !answer.error && !(given("game") && given("currency"))) holdQuestions();
  const stakes = answer.last ?? [];
  const fits = (row) => ["Game", "Currency", "Stake"].every((column) => [row[column], ""].includes(given(column.toLowerCase())));
  const handsIn = ({ Game, Currency }) => stakes.reduce((sum, row) => sum + (row.Game === Game && row.Currency === Currency ? row.Hands : 0), 0);
  const largest = stakes.toSorted((one, other) => handsIn(other) - handsIn(one));
  const row = largest.find(fits) ?? largest[0];
  const game = row ? { game: given("game") || row.Game, currency: given("currency") || row.Currency } : {};
  const narrowed = { stake: given("stake"), position: oneOf("position", POSITIONS, ""), since: day("since"), until: day("until") };
  return { usual, stakes, isKnown: Boolean(answer.value), filters: { ...whose, ...game, ...narrowed } };
}

// Each option is [value, label]. What the address holds is always among them.
function menu(label, value, options, choose) {
  const all = [...new Map([...options, ...(options.some(([each]) => each === value) ? [] : [[value, value]])])];
  return h("label", {}, label,
    h("select", { "aria-label": label, value, onchange: ({ target }) => change(choose(target.value)) },
      all.map(([each, text]) => h("option", { "data-key": each, value: each }, text))));
}

const anyOf = (label, key, values) =>
  menu(label, given(key), [["", "All"], ...values.map((value) => [value, value])], (value) => ({ [key]: value }));

const dateBox = (label, key) =>
  h("label", {}, label, field("input", key, given(key), (value) => ({ [key]: value }), { type: "date", max: "9999-12-31" }));

export function filterPanel({ players, sites }, { usual, stakes, filters }, choices) {
  const games = stakes.map((row) => [`${row.Game} ${row.Currency}`, `${gameNamed(row.Game, choices).title} · ${row.Currency}`]);
  const ofGame = stakes.filter((row) => row.Stake && row.Game === filters.game && row.Currency === filters.currency);
  const chooseGame = (value) => {
    const [game, ...currency] = value.split(" ");
    return { game, currency: currency.join(" "), stake: "" };
  };
  return inputPanel("Which hands", { ...NO_FILTERS, player: "" },
    h("div", { class: "filters" },
      h("label", {}, "Player",
        field("input", "player", given("player"), (player) => ({ player }),
          { list: "players", placeholder: usual || "The hero", spellcheck: "false", autocapitalize: "off" })),
      anyOf("Site", "site", sites),
      menu("Game and currency", filters.game ? `${filters.game} ${filters.currency}` : "", games, chooseGame),
      anyOf("Stake", "stake", ofGame.map((row) => row.Stake)),
      anyOf("Position", "position", POSITIONS),
      dateBox("From", "since"),
      dateBox("To", "until")),
    h("datalist", { id: "players" }, players.map((row) => h("option", { value: row.Player }, counted(row.Hands, "hand")))),
    note(usual ? "These hands have no hero, so the player with most hands is shown until you name another." : "The hero is the player whose histories these are. Name another to see their results."));
}

export const noMatch = (what = "hand") =>
  panel(`No ${what} matches these filters`, button("Clear the filters", () => change(NO_FILTERS)));
