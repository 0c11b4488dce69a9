// Opens links and files with puzz.link's own library, enters answers, and reports what it says.
const pzpr = require("pzpr");

function enter(board, marks) {
  const between = (r1, c1, r2, c2) => board.getb(c1 + c2 + 1, r1 + r2 + 1);
  const cell = (row, col) => board.getc(2 * col + 1, 2 * row + 1);
  for (const place of marks.shaded) cell(...place).setQans(1);
  for (const [row, col, number] of marks.numbers) {
    if (cell(row, col).qnum <= 0) cell(row, col).setAnum(number);
  }
  for (const [strands, ...edge] of marks.lines) between(...edge).setLineVal(strands);
  for (const edge of marks.borders) between(...edge).setQans(1);
}

const reports = JSON.parse(require("fs").readFileSync(0, "utf8")).map(({ text, marks }) => {
  const puzzle = new pzpr.Puzzle().open(text);
  const report = { file: puzzle.getFileData(), blank: puzzle.check().complete };
  if (marks) enter(puzzle.board, marks);
  const verdict = puzzle.check(true);
  return { ...report, accepted: verdict.complete, fault: verdict.text, played: puzzle.getFileData() };
});
process.stdout.write(JSON.stringify(reports));
