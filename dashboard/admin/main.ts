import { SECTIONS } from "./registry.ts";
import { addressOf, GROUPS, type Section, type SectionContext } from "./section.ts";
import { adoptLinkedToken, isSignedIn, onSessionChange, signOut } from "./session.ts";
import { signInCard } from "./sign-in.ts";
import { fill, h, type Child } from "./ui/dom.ts";
import { button } from "./ui/form.ts";
import { notice } from "./ui/layout.ts";
import { announce, clearStatus, messageOf, statusLine } from "./ui/status.ts";

const main = document.querySelector("main")!;
const nav = document.querySelector("nav")!;
const signOutButton = document.querySelector<HTMLButtonElement>("#sign-out")!;
const title = h("h1", { tabindex: -1 });
const summary = h("p", { class: "muted" });
const page = h("div", { class: "stack" });

let drawing = new AbortController();

function currentRoute(): { section: Section; params: URLSearchParams } {
  const [id, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  const section = SECTIONS.find((candidate) => candidate.id === id) ?? SECTIONS[0]!;
  return { section, params: new URLSearchParams(query.join("?")) };
}

function menu(current: Section): Child {
  const link = (section: Section): Child =>
    h("li", {}, h("a", { href: addressOf(section.id), "aria-current": section === current && "page" }, section.title));
  return GROUPS.map((group) => {
    const members = SECTIONS.filter((section) => section.group === group);
    return (
      members.length > 0 && [
        h("p", { "aria-hidden": "true" }, group),
        h("ul", { "aria-label": group }, members.map(link)),
      ]
    );
  });
}

async function contentOf(section: Section, context: SectionContext, signOutReason?: string): Promise<Child> {
  if (!isSignedIn() && (section.needsToken || signOutReason))
    return h("div", { class: "narrow" }, signInCard(signOutReason));
  try {
    return await section.render(context);
  } catch (error) {
    return notice(
      "bad",
      messageOf(error),
      button("Try again", () => draw()),
    );
  }
}

async function refresh(message?: string): Promise<void> {
  const focused = document.activeElement?.id;
  await draw();
  if (document.activeElement === document.body) {
    (document.getElementById(focused ?? "") ?? title).focus({ preventScroll: true });
  }
  if (message) announce(message);
}

async function draw(signOutReason?: string): Promise<void> {
  drawing.abort();
  drawing = new AbortController();
  const { signal } = drawing;
  const { section, params } = currentRoute();
  page.ariaBusy = "true";
  const content = await contentOf(section, { params, signal, refresh }, signOutReason);
  // A slow answer must not replace the page that the admin has moved on to.
  if (signal.aborted) return;
  fill(page, content);
  page.ariaBusy = "false";
}

function enter(signOutReason?: string): void {
  adoptLinkedToken();
  const { section } = currentRoute();
  document.title = `${section.title} · Scamcheck admin`;
  title.textContent = section.title;
  summary.textContent = section.summary;
  signOutButton.hidden = !isSignedIn();
  fill(nav, menu(section));
  fill(page, h("p", { class: "empty" }, "Loading…"));
  clearStatus();
  void draw(signOutReason);
}

fill(main, h("div", { class: "page-title" }, title, summary), page, statusLine);
signOutButton.addEventListener("click", () => {
  signOut();
  // Loading afresh also forgets the reports and messages that pages hold in memory.
  location.reload();
});
document.querySelector(".skip")!.addEventListener("click", (event) => {
  event.preventDefault();
  main.focus();
});
window.addEventListener("hashchange", () => {
  enter();
  title.focus();
});
onSessionChange(enter);
enter();
