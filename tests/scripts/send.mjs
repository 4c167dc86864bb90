// Shares a table whose summary becomes each of those given, and prints what a watcher then has.
import { readFileSync } from "node:fs";
import { openLink, unseal } from "../../static/sharing/sealing.js";
import { Sender } from "../../static/sharing/sender.js";

const { relay, summaries } = JSON.parse(readFileSync(0, "utf8"));
let [summary, kept] = [summaries[0], "[]"];
const around = {
  summaryOf: async () => summary,
  onChange(shares) {
    kept = JSON.stringify(shares);
  },
};
await new Sender(relay, [], around).start("table");
await new Promise((wake) => setInterval(() => JSON.parse(kept)[0].sent && wake(), 5));
const link = await openLink(JSON.parse(kept)[0].keys.shared);
// As if the app were opened anew each time.
for (summary of summaries) await new Sender(relay, JSON.parse(kept), around).update();
const lines = (await (await fetch(`${relay}/${link.topic}/json?poll=1&since=all`)).text()).trim().split("\n");
const messages = await Promise.all(lines.map((line) => unseal(link, JSON.parse(line).message)));
process.stdout.write(JSON.stringify(messages), () => process.exit());
