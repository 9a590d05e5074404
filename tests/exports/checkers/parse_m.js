// Reads {name: M expression} from stdin, and prints whether Microsoft's parser accepts each.
const { readFileSync } = require("node:fs");
const { DefaultSettings, TaskUtils } = require("@microsoft/powerquery-parser");

async function main() {
  const parses = {};
  for (const [name, text] of Object.entries(JSON.parse(readFileSync(0, "utf8")))) {
    parses[name] = TaskUtils.isParseStageOk(await TaskUtils.tryLexParse(DefaultSettings, text));
  }
  console.log(JSON.stringify(parses));
}

main();
