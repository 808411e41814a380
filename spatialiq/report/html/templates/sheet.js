// Keeping the items that hold every word typed.
"use strict";

const search = document.getElementById("search");
const items = Array.from(document.querySelectorAll("article"));

search.hidden = items.length < 2;
search.addEventListener("input", (event) => {
  const words = event.target.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const item of items) item.hidden = !words.every((word) => item.textContent.toLowerCase().includes(word));
  const shown = items.filter((item) => !item.hidden);
  search.querySelector("output").value = words.length ? `${shown.length} of ${items.length}` : "";
});
