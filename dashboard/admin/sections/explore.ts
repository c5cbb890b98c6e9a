import { groupsView } from "../explore/groups.ts";
import { lookUpView } from "../explore/look-up.ts";
import { openExploration, type Opened } from "../explore/opened.ts";
import { overviewView } from "../explore/overview.ts";
import { wordsView } from "../explore/words.ts";
import { addressOf, type Section, type SectionContext } from "../section.ts";
import { h, type Child } from "../ui/dom.ts";
import { field } from "../ui/form.ts";
import { card, tabs } from "../ui/layout.ts";
import { announceFailure } from "../ui/status.ts";

interface View {
  name: string;
  label: string;
  draw(opened: Opened, context: SectionContext): Child;
}

const VIEWS: View[] = [
  { name: "overview", label: "Overview", draw: overviewView },
  { name: "campaigns", label: "Campaigns", draw: groupsView },
  { name: "words", label: "Words", draw: wordsView },
  { name: "look-up", label: "Look up", draw: lookUpView },
];

let opened: Opened | undefined;

function fileField({ refresh }: SectionContext): HTMLElement {
  async function open(file: File): Promise<void> {
    opened = await openExploration(file);
    await refresh(`Opened ${opened.name}.`);
  }
  function onchange(): void {
    const [file] = input.files ?? [];
    if (file) open(file).catch(announceFailure);
    // A file that is written again keeps its name, and must still count as a change.
    input.value = "";
  }
  const input = h("input", { type: "file", id: "explore-file", accept: ".json,application/json", onchange });
  return field("Open an exploration", input);
}

function render(context: SectionContext): Child {
  if (!opened) {
    const hint = [
      "Make one with ",
      h("code", {}, "scamcheck explore DATA --out explore.json"),
      ". The file stays on this device.",
    ];
    return h("div", { class: "narrow" }, card({ title: "Open a file", hint }, fileField(context)));
  }
  const shown = VIEWS.find(({ name }) => name === context.params.get("view")) ?? VIEWS[0]!;
  const links = VIEWS.map((view) => ({
    label: view.label,
    href: addressOf("explore", { view: view.name }),
    current: view === shown,
  }));
  return [
    h("div", { class: "row toolbar" }, h("div", {}, tabs("Views", links)), fileField(context)),
    shown.draw(opened, context),
  ];
}

export default {
  id: "explore",
  title: "Explore",
  summary: "What is in a pile of messages: its words, links and campaigns.",
  group: "Model",
  order: 50,
  needsToken: false,
  render,
} satisfies Section;
