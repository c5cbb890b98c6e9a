import type { ModelList, ModelVersion, Release } from "../../../shared/src/api/models.ts";
import { ScamcheckError } from "../../../shared/src/errors.ts";
import { CHANNELS } from "../../../shared/src/message.ts";
import { api } from "../api.ts";
import { CHANNEL_NAMES, METHOD_NAMES } from "../names.ts";
import { formatThreshold } from "../report/sweep-slider.ts";
import { addressOf, type SectionContext } from "../section.ts";
import { h, type Child } from "../ui/dom.ts";
import { button, field, form } from "../ui/form.ts";
import { formatTime } from "../ui/format.ts";
import { badge, card, columns, row } from "../ui/layout.ts";
import { table } from "../ui/table.ts";
import { uploadAndCompare } from "./store.ts";

const LONGEST_NOTE = 200;

function partsOf({ parts }: ModelVersion): Child {
  return CHANNELS.map((channel) => {
    if (!parts[channel]) return null;
    const { method, thresholds } = parts[channel];
    const levels = `suspicious from ${formatThreshold(thresholds.suspicious)}, scam from ${formatThreshold(thresholds.scam)}`;
    return h("p", {}, `${CHANNEL_NAMES[channel]}: ${METHOD_NAMES[method]} `, h("span", { class: "muted" }, levels));
  });
}

export function liveCard({ live, previous, models }: ModelList, { refresh }: SectionContext): HTMLElement {
  const version = models.find(({ id }) => id === live);
  const rollBack = async (): Promise<void> => {
    // A page left open could otherwise undo a later release than the one it shows.
    try {
      const after = await api.post<ModelList>(`/models/rollback?from=${live}`);
      await refresh(`Rolled back: model ${after.live} is live.`);
    } catch (error) {
      if (!(error instanceof ScamcheckError && error.code === "conflict")) throw error;
      await refresh(error.message);
    }
  };
  return card(
    {
      title: "Live model",
      hint: "A release reaches all traffic within about a minute.",
      actions: previous && button(`Roll back to ${previous}`, rollBack),
    },
    h(
      "div",
      {},
      h("p", { class: "figure" }, h("code", {}, live)),
      version && [h("p", { class: "note" }, version.note), partsOf(version)],
    ),
  );
}

export function versionsCard({ live, models }: ModelList): HTMLElement {
  const link = (label: string, id: string, href: string): Child =>
    h("a", { class: "button", href, "aria-label": `${label} ${id}` }, label);
  const links = ({ id }: ModelVersion): Child =>
    row(
      link("Report", id, addressOf("report", { model: id })),
      id !== live && link("Compare", id, addressOf("versions", { compare: id })),
    );
  return card(
    { title: "All versions", hint: "A version never changes. Compare one with the live model to promote it." },
    table({
      caption: "Versions",
      rows: models,
      highlight: ({ id }) => id === live,
      columns: [
        {
          header: "Version",
          cell: ({ id, note }) => [
            h("code", {}, id),
            " ",
            id === live && badge("live", "good"),
            h("p", { class: "note muted" }, note),
          ],
        },
        { header: "Actions", cell: links },
        { header: "Method", cell: partsOf },
        { header: "Uploaded", cell: ({ uploaded }) => (uploaded === null ? "Built in" : formatTime(uploaded)) },
      ],
    }),
  );
}

export function uploadCard(): HTMLElement {
  const onSubmit = (data: FormData): Promise<void> =>
    uploadAndCompare(data.get("model") as File, data.get("report") as File, data.get("note") as string);
  const hint = ["The two files that ", h("code", {}, "scamcheck train"), " writes. Uploading promotes nothing."];
  return card(
    { title: "Upload a version", hint },
    form(
      { submit: "Upload and compare", onSubmit },
      columns(
        field("model.bin", h("input", { type: "file", name: "model", accept: ".bin", required: true })),
        field("report.json", h("input", { type: "file", name: "report", accept: ".json", required: true })),
      ),
      field("Note (optional)", h("input", { name: "note", maxlength: LONGEST_NOTE })),
    ),
  );
}

export function logCard(log: readonly Release[]): HTMLElement {
  return card(
    { title: "Release log" },
    table({
      caption: "Releases",
      rows: log,
      empty: "Nothing has been promoted yet.",
      columns: [
        { header: "When", cell: ({ at }) => formatTime(at) },
        {
          header: "What",
          cell: ({ action, forced }) => [
            action === "promote" ? "Promoted " : "Rolled back",
            forced && badge("forced", "bad"),
          ],
        },
        { header: "From", cell: ({ previous }) => h("code", {}, previous) },
        { header: "To", cell: ({ model }) => h("code", {}, model) },
      ],
    }),
  );
}
