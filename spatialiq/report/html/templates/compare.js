// Showing one of the comparisons that comparisons.py made. Nothing is computed here but where to draw the marks.

function setUpComparisons() {
  const part = (name) => document.getElementById(`compare-${name}`);
  const [benchmarks, pickA, pickB, table] = ["benchmark", "a", "b", "table"].map(part);
  const unpacked = new Map();
  let data;

  async function load(benchmark) {
    benchmarks.value = benchmark;
    if (!unpacked.has(benchmark)) unpacked.set(benchmark, unpack(benchmarks.selectedOptions[0].dataset.packed).json());
    data = await unpacked.get(benchmark);
  }

  function fill(picker, groups, chosen) {
    const options = (sides) => sides.map((side) => new Option(side.label, side.id, false, side === chosen));
    const filled = Object.entries(groups).filter(([, sides]) => sides.length);
    picker.replaceChildren(...filled.map(([label, sides]) => element("optgroup", { label }, ...options(sides))));
  }

  function group(sides) {
    return { Recipes: sides.filter((side) => side.isRecipe), Runs: sides.filter((side) => !side.isRecipe) };
  }

  function drawRow(row, reach) {
    const [low, middle, high] = row.marks.map((mark) => 50 + (50 * mark) / reach);
    const track = element("div", { className: "track" },
      element("i", { className: "ceiling", style: "left: 50%" }),
      element("i", { className: "interval", style: `left: ${low}%; right: ${100 - high}%` }),
      element("i", { className: "dot", style: `left: ${middle}%` }));
    const texts = [row.task, ...row.cells];
    const cells = Array.from(table.tHead.rows[0].cells, (heading) => {
      if (heading.matches(".plot")) return element("td", { className: "plot", ariaHidden: "true" }, track);
      const isName = heading.matches(".name");
      const cell = element(isName ? "th" : "td", { className: heading.className, scope: "row" }, texts.shift());
      cell.dataset.label = heading.textContent;
      return cell;
    });
    const drawn = element("tr", {}, ...cells);
    drawn.classList.toggle("headline", row.isHeadline);
    drawn.classList.toggle("significant", row.isSignificant);
    return drawn;
  }

  function showAnswer({ verdict, rows = [], legend = "", notes = [] }) {
    const reach = Math.max(0.01, ...rows.flatMap((row) => row.marks.map(Math.abs)));
    part("verdict").textContent = verdict;
    table.hidden = rows.length === 0;
    table.tBodies[0].replaceChildren(...rows.map((row) => drawRow(row, reach)));
    part("legend").textContent = legend;
    part("notes").replaceChildren(...notes.map((note) => element("p", { className: "note" }, note)));
  }

  function show(ids) {
    const [a, b] = ids.map((id) => data.sides.find((side) => side.id === Number(id)));
    const isHere = (side) => side === a || `${a.id},${side.id}` in data.pairs;
    const elsewhere = data.sides.filter((side) => !isHere(side));
    fill(pickA, group(data.sides), a);
    fill(pickB, { ...group(data.sides.filter(isHere)), "Only by the command": elsewhere }, b);
    const excuse = a === b ? "Choose two different ones." : "This pair is not on the page. The command below compares it.";
    showAnswer(data.pairs[`${a.id},${b.id}`] ?? { verdict: excuse });
    const dashes = a.name.startsWith("-") || b.name.startsWith("-") ? " --" : "";
    part("command").textContent = `${data.command}${dashes} ${a.quoted} ${b.quoted}`;
    return `#compare?${new URLSearchParams({ benchmark: benchmarks.value, a: a.name, b: b.name })}`;
  }

  function choose(ids) {
    history.replaceState(null, "", show(ids));
  }

  // A link may have been made for another report, and must then not pass for one of this page's pairs.
  async function followLink() {
    if (!location.hash.startsWith("#compare?")) return;
    const asked = new URLSearchParams(location.hash.slice("#compare?".length));
    const isKnown = Array.from(benchmarks.options).some((option) => option.value === asked.get("benchmark"));
    await load(isKnown ? asked.get("benchmark") : benchmarks.value);
    const names = asked.has("a") || asked.has("b") ? [asked.get("a"), asked.get("b")] : [];
    const ids = names.map((name) => data.sides.find((side) => [side.name, side.label].includes(name))?.id);
    const lacking = isKnown ? names.filter((_, index) => ids[index] === undefined) : [asked.get("benchmark")];
    show(names.length && !lacking.length ? ids : data.start);
    if (lacking.length) {
      showAnswer({ verdict: `The link names ${lacking.join(" and ")}, which this page does not have.` });
      part("command").textContent = "";
    }
    pickA.focus({ preventScroll: true });
    document.getElementById("compare").scrollIntoView();
  }

  benchmarks.addEventListener("change", () => load(benchmarks.value).then(() => choose(data.start)));
  for (const picker of [pickA, pickB]) picker.addEventListener("change", () => choose([pickA.value, pickB.value]));
  part("swap").addEventListener("click", () => choose([pickB.value, pickA.value]));
  part("link").addEventListener("click", () => {
    choose([pickA.value, pickB.value]);
    copy(part("link"), location.href);
  });
  addEventListener("hashchange", followLink);
  // A click on the link that is already in the address bar changes no address.
  document.addEventListener("click", (event) => event.target.closest("a")?.hash === location.hash && followLink());
  load(benchmarks.value).then(() => (location.hash.startsWith("#compare?") ? followLink() : show(data.start)));
}

if (document.getElementById("compare")) setUpComparisons();
