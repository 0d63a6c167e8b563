// The page's behaviour. What few readers or pages need is imported when it is needed.

import "./exercises.js";
import { remember, root, words } from "./page.js";

const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];

// The reader's install line names the wheel wherever this site is being served.
for (const link of $$("a.wheel")) link.textContent = link.href;

for (const button of $$("button.copy")) {
  const label = button.textContent;
  const listing = button.closest(".listing");
  const code = listing.querySelector("code");
  button.addEventListener("click", async () => {
    let copied = true;
    try {
      await navigator.clipboard.writeText(code.textContent);
    } catch {
      // A classroom server on plain HTTP has no clipboard API.
      listing.querySelector(".setup")?.setAttribute("open", "");
      getSelection().selectAllChildren(code);
      copied = document.execCommand("copy");
    }
    button.textContent = copied ? words.copied : words.not_copied;
    setTimeout(() => (button.textContent = label), 2000);
  });
}

$(".switch-theme").addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  remember("theme", root.dataset.theme);
});

// The outline marks the section in view, and the language switch leads to the same one.
const headings = $$("article :is(h2, h3, .exercise)[id]");
function followSection() {
  const top = (heading) => heading.getBoundingClientRect().top;
  const passed = headings.filter((heading) => top(heading) < innerHeight / 4);
  // Near the end of a page, the section that a link led to cannot rise to the top.
  const atEnd = scrollY + innerHeight >= root.scrollHeight - 2;
  const target = headings.find((heading) => heading.matches(":target") && top(heading) > 0);
  if (target && (atEnd || top(target) < innerHeight / 4)) passed.push(target);
  for (const link of $$(".editions a")) link.hash = passed.at(-1)?.id ?? "";
  const section = passed.findLast((heading) => heading.tagName === "H2");
  for (const link of $$(".outline a")) {
    link.classList.toggle("here", decodeURIComponent(link.hash) === `#${section?.id}`);
  }
}
addEventListener("scroll", followSection, { passive: true });
followSection();

const contents = $("#contents");
const showPlace = () => {
  contents.scrollTop = ($("#contents [aria-current]")?.offsetTop ?? 0) - contents.clientHeight * 0.7;
};
contents.addEventListener("toggle", showPlace);
showPlace();

// Whatever scrolls sideways must be within reach of the keyboard.
const overflowing = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});
const watchOverflow = () =>
  $$("article :is(pre, table, .formula, .long)").forEach((box) => overflowing.observe(box));
watchOverflow();
addEventListener("paired", watchOverflow);

async function search() {
  $("dialog.search").showModal();
  await import("./search.js");
}
$(".open-search").addEventListener("click", search);
addEventListener("keydown", (event) => {
  // The search box keeps the focus for a moment after its dialog has closed.
  const typing = event.target.closest(":is(input, select, textarea):not(dialog:not([open]) *)");
  if ((event.key === "/" && !typing) || (event.key === "k" && (event.ctrlKey || event.metaKey))) {
    event.preventDefault();
    search();
  }
});

const beside = $(".beside select");
if (beside) {
  const pair = async (language) => (await import("./beside.js")).show(language);
  beside.addEventListener("change", () => pair(beside.value));
  if (root.classList.contains("pairing")) pair(root.dataset.beside);
}

for (const widget of $$(".widget")) {
  import(`./widgets/${widget.dataset.widget}.js`).then((module) => module.default(widget));
}
