// Sorting and filtering tables, and fitting them to the screen.

const collator = new Intl.Collator(undefined, { numeric: true });
const FEWEST_ROWS_TO_FILTER = 6;

// A number may have a star or another mark beside it.
function sortKey(cell, isWords) {
  const text = cell.dataset.sort ?? cell.textContent.trim();
  if (isWords) return text || null;
  const number = parseFloat(text.replace(/^[<>]|,/g, ""));
  return Number.isNaN(number) ? null : number;
}

// Blanks go last, either way.
function sortBy(table, heading) {
  const isWords = heading.classList.contains("words");
  const isAscending = heading.getAttribute("aria-sort") !== "ascending";
  for (const other of table.tHead.rows[0].cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", isAscending ? "ascending" : "descending");
  const keyed = Array.from(table.tBodies[0].rows, (row) => [sortKey(row.cells[heading.cellIndex], isWords), row]);
  keyed.sort(([a], [b]) => {
    if (a === null || b === null) return (a === null) - (b === null);
    return (isWords ? collator.compare(a, b) : a - b) * (isAscending ? 1 : -1);
  });
  table.tBodies[0].append(...keyed.map(([, row]) => row));
}

// A row stays if it holds every word. In the index, "fig. 4" means Figure 4, and not Figure 14 or Table 4.
function matches(row, query) {
  const numbered = row.dataset.number && query.match(/^([a-z]*)\.?\s*0*(\d+)$/);
  if (numbered && (numbered[1] === "" || ["figure", "table"].some((kind) => kind.startsWith(numbered[1])))) {
    const [kind, number] = row.dataset.number.toLowerCase().split(" ");
    return kind.startsWith(numbered[1]) && number === numbered[2];
  }
  const text = [...Array.from(row.cells, (cell) => cell.textContent), row.dataset.words].join(" ").toLowerCase();
  return query.split(/\s+/).every((word) => text.includes(word) || text.replaceAll(",", "").includes(word));
}

function filterBy(table, typed) {
  const query = typed.trim().toLowerCase();
  const rows = Array.from(table.tBodies[0].rows);
  for (const row of rows) row.hidden = !matches(row, query);
  return query ? `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows` : "";
}

function addFilter(table) {
  const shown = element("output", { className: "muted small" });
  const placeholder = table.dataset.filter ?? "Filter rows";
  const input = element("input", { type: "search", placeholder, ariaLabel: placeholder });
  input.addEventListener("input", () => (shown.value = filterBy(table, input.value)));
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && table.dataset.filter) table.querySelector("tbody tr:not([hidden]) a")?.click();
  });
  (table.closest(".scroll") ?? table).before(element("div", { className: "filter" }, input, shown));
}

// Scores are stacked wherever they would not fit, and any table is on a phone. Each cell then needs its heading.
function fitTable(table) {
  table.classList.remove("stacked");
  const isTooWide = table.offsetWidth > table.parentElement.clientWidth;
  if (!isTooWide || !(table.matches(".scores") || matchMedia("(max-width: 56rem)").matches)) return;
  const headings = Array.from(table.tHead.rows[0].cells, (cell) => cell.textContent);
  for (const row of table.tBodies[0].rows) for (const cell of row.cells) cell.dataset.label = headings[cell.cellIndex];
  table.classList.add("stacked");
}

// Most tables are never opened, so each is fitted only once it can be seen.
function fitTables(within) {
  for (const table of within.querySelectorAll("table.scores, table.grid")) {
    if (table.closest("details:not([open])") || table.dataset.fittedTo === String(innerWidth)) continue;
    table.dataset.fittedTo = innerWidth;
    fitTable(table);
  }
}

document.addEventListener("toggle", (event) => fitTables(event.target), { capture: true });
addEventListener("resize", () => fitTables(document));

for (const table of document.querySelectorAll("table.data")) {
  for (const heading of table.tHead.querySelectorAll("th")) {
    heading.append(element("button", { type: "button" }, ...heading.childNodes));
    heading.addEventListener("click", () => sortBy(table, heading));
  }
  if (table.tBodies[0].rows.length >= FEWEST_ROWS_TO_FILTER || table.dataset.filter) addFilter(table);
}
fitTables(document);
