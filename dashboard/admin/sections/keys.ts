import type { CreatedKey, KeySummary } from "../../../shared/src/api/policy.ts";
import { api } from "../api.ts";
import { TAKES_EFFECT } from "../gateways/names.ts";
import { records, type RecordView } from "../gateways/records.ts";
import type { Section, SectionContext } from "../section.ts";
import { confirmAction } from "../ui/confirm.ts";
import { fill, h, type Child } from "../ui/dom.ts";
import { button, field, form } from "../ui/form.ts";
import { formatTime } from "../ui/format.ts";
import { card, notice } from "../ui/layout.ts";
import { announce } from "../ui/status.ts";

function keyView({ id, name, ending, created }: KeySummary, context: SectionContext): RecordView {
  async function revoke(): Promise<void> {
    const text = "Every request made with it will be refused. This cannot be undone.";
    if (!(await confirmAction({ title: `Revoke ${name}?`, text, action: "Revoke" }))) return;
    await api.delete(`/keys/${id}`);
    await context.refresh(`Key revoked. ${TAKES_EFFECT}`);
  }
  return {
    heading: h("strong", {}, name),
    facts: [`Ends in ${ending}`, `Made ${formatTime(created)}`],
    buttons: button("Revoke", revoke, { class: "danger", "aria-label": `Revoke: ${name}` }),
  };
}

function newKeyNotice({ key }: CreatedKey): HTMLElement {
  const copy = button("Copy", async () => {
    await navigator.clipboard.writeText(key);
    announce("Key copied.");
  });
  return notice("good", ["Copy this key now; it is not shown again.", h("br"), h("code", {}, key)], copy);
}

async function render(context: SectionContext): Promise<Child> {
  const { keys } = await api.get<{ keys: KeySummary[] }>("/keys");
  const [made, list] = [h("div"), h("div")];
  const name = h("input", { name: "name", required: true, maxlength: 80, autocomplete: "off" });
  const drawList = (): void =>
    fill(
      list,
      records(
        "API keys",
        keys.map((key) => keyView(key, context)),
        "There are no keys.",
      ),
    );

  async function onSubmit(): Promise<void> {
    const created = await api.post<CreatedKey>("/keys", { name: name.value });
    keys.unshift(created);
    name.value = "";
    fill(made, newKeyNotice(created));
    drawList();
    announce(`Key made. ${TAKES_EFFECT}`);
  }

  drawList();
  const hint = ["Send it to ", h("code", {}, "/api/v1/check"), " as ", h("code", {}, "Authorization: Bearer KEY"), "."];
  return [
    card(
      { title: "Make a key", hint },
      h("div", { class: "narrow" }, form({ submit: "Make key", onSubmit }, field("Who will use it", name))),
      made,
    ),
    card({ title: "Keys in use" }, list),
  ];
}

export default {
  id: "keys",
  title: "API keys",
  summary: "A key lifts the rate limit and adds the action to each verdict.",
  group: "Gateways",
  order: 40,
  needsToken: true,
  render,
} satisfies Section;
