// For test_provisional.py: reads cases of facts and waiting saves, and prints each player's cell in round 1.
import { readFileSync } from "node:fs";
import { standingsOf } from "../../static/game/standings.js";

const cellsOf = ({ facts, saves }) =>
  standingsOf({ facts, saves, lookedUp: null, skippedTo: null, shown: {} }).rows[0].cells;
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf-8")).map(cellsOf)));
