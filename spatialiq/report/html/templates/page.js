// Sorting and filtering. The page reads in full without this script.
"use strict";

const collator = new Intl.Collator(undefined, { numeric: true });

function sortKey(cell, isWords) {
  const text = cell.dataset.sort ?? cell.textContent.trim();
  if (isWords) return text || null;
  return text === "" || Number.isNaN(Number(text)) ? null : Number(text);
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
  for (const [, row] of keyed) table.tBodies[0].append(row);
}

// A row stays if it holds every word.
function filterBy(table, query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const rows = Array.from(table.tBodies[0].rows);
  for (const row of rows) {
    const text = Array.from(row.cells, (cell) => cell.textContent).join(" ").toLowerCase();
    row.hidden = !words.every((word) => text.includes(word) || text.replaceAll(",", "").includes(word));
  }
  return words.length ? `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows` : "";
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

for (const table of document.querySelectorAll("table.data")) {
  for (const heading of table.tHead.querySelectorAll("th")) {
    const button = element("button", { type: "button" }, ...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => sortBy(table, heading));
  }
  const shown = element("output", { className: "muted small" });
  const input = element("input", { type: "search", placeholder: "Filter rows", ariaLabel: "Filter the rows below" });
  input.addEventListener("input", () => (shown.value = filterBy(table, input.value)));
  (table.closest(".scroll") ?? table).before(element("div", { className: "filter" }, input, shown));
}

// A link may lead into a closed section.
function reveal(id) {
  const target = document.getElementById(id);
  for (let node = target; node; node = node.parentElement) if (node.tagName === "DETAILS") node.open = true;
  return target;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (link) reveal(link.hash.slice(1));
});
reveal(location.hash.slice(1))?.scrollIntoView();

let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = Array.from(document.querySelectorAll("details.print-open:not([open])"));
  for (const section of openedForPrint) section.open = true;
});
addEventListener("afterprint", () => {
  for (const section of openedForPrint) section.open = false;
});
