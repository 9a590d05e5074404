// How the parts of My hands write games, money and times, and lengthen a long table.
import { respell, state } from "../../address.js";
import { button } from "../../controls.js";
import { signed } from "../../numbers.js";

const ROWS_AT_FIRST = 50;

// A value of the column Game, such as omaha-5-hi-lo: its title, and its name in Odds, if it is there.
export function gameNamed(name, { boardGames }) {
  const holeSize = name?.match(/-(\d)/)?.[1];
  const game = boardGames.find((each) => each.name === name?.replace(/-\d/, ""));
  const title = game ? game.title + (holeSize ? `, ${holeSize} cards` : "") : name === "short-deck" ? "Short deck" : name;
  return { title, inOdds: game?.name, holeSize };
}

// Whole chips need no cents.
export const won = (amount, { Currency }) => signed(amount, Currency === "Tournament Chips" ? 0 : 2);

export const money = (amount, row) => won(amount, row).replace("+", "");

export const minute = (time) => time?.slice(0, 16) ?? "No date";

export const rowsWanted = () => Math.min(Math.max(parseInt(state.get("rows")) || 0, ROWS_AT_FIRST), 1e6);

export const moreButton = () => button("Show more", () => respell({ rows: 4 * rowsWanted() }), { class: "more" });
