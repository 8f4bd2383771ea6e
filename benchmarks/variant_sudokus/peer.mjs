// Asks Interactive Sudoku Solver, in the folder given, to read and to time some puzzles.
// Standard input has {collections, texts}. Each line of the output is one puzzle, in JSON.
import { readFileSync } from "node:fs";

const load = (path) => import(`${process.argv[2]}/${path}${globalThis.self?.VERSION_PARAM ?? ""}`);
await load("tools/lib/puzzle_runner.js"); // It sets up the globals that the rest expect.
const { SudokuParser } = await load("js/sudoku_parser.js");
const { SudokuBuilder } = await load("js/solver/sudoku_builder.js");
const examples = await load("data/example_puzzles.js");
const published = { ...examples, ...(await load("data/collections.js")) };
const { collections, texts, limit } = JSON.parse(readFileSync(0, "utf8"));

const read = (text) => SudokuBuilder.resolveConstraint(SudokuParser.parseText(text));

function run(text) {
  const started = performance.now();
  const seconds = () => (performance.now() - started) / 1000;
  const solver = SudokuBuilder.build(read(text));
  solver.setProgressCallback(() => {
    if (seconds() > limit) throw new RangeError();
  }, 13);
  try {
    return { solutions: solver.countSolutions(2), seconds: seconds() };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { seconds: Infinity };
  }
}

// The best of several runs, so that its code has been compiled.
function timed(text) {
  const runs = [run(text)];
  while (runs.length < 5 && runs.length * runs[0].seconds < 1) runs.push(run(text));
  return runs.reduce((best, each) => (each.seconds < best.seconds ? each : best));
}

function rules(whole) {
  const geometry = whole.getGeometry();
  const place = (id) => (/^R\wC\w$/.test(id) ? geometry.splitCellIndex(geometry.parseCellId(id).cellIndex) : id);
  const plain = (value) => (Array.isArray(value) ? value.map(plain) : typeof value == "string" ? place(value) : value);
  const listed = [...whole.toMap().values()].flat().map((rule) => {
    const fields = { ...rule, ...(rule.arrowId && { cells: rule.getCells(geometry) }) };
    const simple = Object.entries(fields).filter(([name]) => name != "constraints");
    return Object.fromEntries(simple.map(([name, value]) => [name, plain(value)]));
  });
  const sides = [geometry.numRows, geometry.numCols, geometry.numValues, geometry.maxValue()];
  return { sides, rules: listed };
}

const puzzles = Object.entries(texts).map(([name, input]) => ({ group: "own", name, input }));
for (const group of collections) {
  published[group].forEach((entry, place) => {
    const { name, input } = examples.resolvePuzzleConfig(entry);
    puzzles.push({ group, name: name && name != input ? name : `${group} ${place + 1}`, input });
  });
}
const seen = new Set();
for (const { group, name, input } of puzzles) {
  if (!input.startsWith("/") && !seen.has(input)) {
    seen.add(input);
    console.log(JSON.stringify({ group, name, ...timed(input), ...rules(read(input)) }));
  }
}
