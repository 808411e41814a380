// Links, copying, downloads and printing. The page's tables and figures can all be read without any script.
"use strict";

document.documentElement.classList.add("has-script");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// This undoes `pack` in packing.py.
function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

// A browser may keep the clipboard from a file that came by mail. The text is then selected, to be copied by hand.
async function copy(button, text, shown) {
  button.dataset.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    if (shown) getSelection().selectAllChildren(shown);
    button.textContent = shown ? "Press Ctrl+C" : "Copy the address bar";
  }
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

for (const box of document.querySelectorAll(".copyable")) {
  const code = box.querySelector("code");
  const button = element("button", { type: "button", ariaLive: "polite" }, "Copy");
  button.addEventListener("click", () => copy(button, code.textContent, code));
  box.append(button);
}

for (const button of document.querySelectorAll("button.download")) {
  button.addEventListener("click", async () => {
    const file = await unpack(button.dataset.packed).blob();
    element("a", { href: URL.createObjectURL(file), download: button.dataset.name }).click();
  });
}

for (const figure of document.querySelectorAll(".figure")) {
  const button = element("button", { type: "button", className: "enlarge screen-only", ariaPressed: "false" }, "Enlarge");
  button.addEventListener("click", () => (button.ariaPressed = String(figure.classList.toggle("enlarged"))));
  figure.before(button);
}

// A link may lead into a closed section.
function reveal(hash) {
  const target = document.getElementById(hash.slice(1)) ?? document.getElementById(decodeURIComponent(hash.slice(1)));
  for (let node = target; node; node = node.parentElement) if (node.tagName === "DETAILS") node.open = true;
  fitTables(document);
  return target;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (link) reveal(link.hash);
});
addEventListener("hashchange", () => reveal(location.hash)?.scrollIntoView());
addEventListener("DOMContentLoaded", () => reveal(location.hash)?.scrollIntoView());

let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = Array.from(document.querySelectorAll("details.print-open:not([open])"));
  for (const section of openedForPrint) section.open = true;
});
addEventListener("afterprint", () => {
  for (const section of openedForPrint) section.open = false;
});
