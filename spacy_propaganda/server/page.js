// The server cuts the text. Offsets count code points, which JavaScript's strings do not.
const find = (selector) => document.querySelector(selector);
const form = find("form");
const slider = find("#score");
const status = find("#status");
const switches = [...document.querySelectorAll("li input")];
const LANE_PX = 22;
let runs = [];
let spans = null;
let pending = null;

async function request(text, signal) {
  const response = await fetch("draw", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ text }),
    signal,
  }).catch(() => {
    throw new Error("The server does not answer. Is it still running?");
  });
  if (response.ok) return response.json();
  const reasons = {
    413: "This text is too long for the page. Use a part of it, or the analyze command.",
    503: "The server is busy. Try again in a moment.",
  };
  throw new Error(reasons[response.status] ?? `The server failed (${response.status}).`);
}

function show(record) {
  spans = record.spans;
  find(".spans").innerHTML = record.markup;
  runs = runsOfMarks(find(".spans"));
  for (const mark of runs.flat()) mark.dataset.top = parseInt(mark.style.top);
  find("#foreign").hidden = record.english;
  find("#credibility").hidden = record.credibility === null;
  find("#credibility strong").textContent = record.credibility?.toFixed(2);
  find("#result").hidden = false;
  filter();
}

function filter() {
  if (!spans) return;
  const lowest = slider.valueAsNumber;
  const labels = new Set(switches.filter((box) => box.checked).map((box) => box.value));
  const passes = ({ label, score }) => labels.has(label) && Number(score) >= lowest;
  for (const mark of runs.flat()) mark.hidden = !passes(mark.dataset);
  runs.forEach(closeGaps);
  for (const box of switches) {
    const count = spans.filter((span) => span.label === box.value && span.score >= lowest).length;
    box.parentElement.querySelector("b").textContent = count ? `(${count})` : "";
  }
  const shown = spans.filter(passes);
  find("tbody").replaceChildren(...shown.map(row));
  find("table").hidden = !shown.length;
  find("output").value = lowest.toFixed(2);
  status.textContent = spans.length
    ? `Showing ${shown.length} of ${spans.length} span${spans.length === 1 ? "" : "s"}.`
    : "No techniques found.";
}

// Unmarked text ends a run.
function runsOfMarks(drawing) {
  const found = [[]];
  for (const node of drawing.childNodes) {
    for (const part of node.className === "word" ? node.childNodes : [node]) {
      if (part.nodeType === Node.TEXT_NODE) found.push([]);
      else found.at(-1).push(...part.children);
    }
  }
  return found;
}

// Marks move up into emptied lanes, and a word with no marks left is plain text again.
function closeGaps(marks) {
  const lanes = (some) => [...new Set(some.map((mark) => +mark.dataset.top))].sort((a, b) => a - b);
  const visible = marks.filter((mark) => !mark.hidden);
  const [all, used] = [lanes(marks), lanes(visible)];
  for (const mark of marks) Object.assign(mark.parentElement.style, { height: "", fontWeight: "" });
  for (const mark of visible) {
    const top = all[used.indexOf(+mark.dataset.top)];
    const word = mark.parentElement.style;
    mark.style.top = `${top}px`;
    word.height = `${Math.max(parseInt(word.height) || 0, top + LANE_PX)}px`;
    word.fontWeight = "bold";
  }
}

function row({ text, label, score }) {
  const element = document.createElement("tr");
  for (const value of [text, label, score.toFixed(2)]) element.insertCell().textContent = value;
  element.lastChild.className = "number";
  return element;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  pending?.abort(); // an earlier, slower answer must not replace this one
  const { signal } = (pending = new AbortController());
  spans = null;
  find("#result").hidden = true;
  for (const count of document.querySelectorAll("li b")) count.textContent = "";
  status.textContent = "Analyzing…";
  try {
    show(await request(find("#text").value, signal));
  } catch (error) {
    if (!signal.aborted) status.textContent = error.message;
  }
});
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
find(".columns").addEventListener("input", filter);
for (const [selector, checked] of [["#all", true], ["#none", false]]) {
  find(selector).addEventListener("click", () => {
    for (const box of switches) box.checked = checked;
    filter();
  });
}
