import type { ModelList } from "../../../shared/src/api/models.ts";
import { ScamcheckError } from "../../../shared/src/errors.ts";
import { parseReport, type Report } from "../../../shared/src/evaluation/report.ts";
import { api } from "../api.ts";
import { addressOf, type SectionContext } from "../section.ts";
import { h } from "../ui/dom.ts";
import { field, select } from "../ui/form.ts";
import { announceFailure, clearStatus } from "../ui/status.ts";

/** Stands in the address, where a model's id would, for the report opened from a file. */
export const FROM_FILE = "file";
const LARGEST_FILE_MIB = 25;

export interface OpenedFile {
  name: string;
  report: Report;
}

let opened: OpenedFile | undefined;

export function openedFile(): OpenedFile | undefined {
  return opened;
}

export async function fetchReport(id: string): Promise<Report> {
  return parseReport(await api.get(`/models/${encodeURIComponent(id)}/report.json`));
}

async function readReportFile(file: File): Promise<Report> {
  if (file.size > LARGEST_FILE_MIB * 1024 ** 2) {
    throw new ScamcheckError(
      "report-invalid",
      `${file.name} is larger than a report's limit of ${LARGEST_FILE_MIB} MiB.`,
    );
  }
  return parseReport(await new Response(file).json().catch(() => null));
}

/** Unlike following a link, this leaves the keyboard focus on the control that was used. */
function show(model: string, { refresh }: SectionContext): Promise<void> {
  history.pushState(null, "", addressOf("report", { model }));
  return refresh();
}

export function fileField(context: SectionContext): HTMLElement {
  const input = h("input", { type: "file", id: "report-file", accept: ".json,application/json" });
  const open = async (file: File): Promise<void> => {
    opened = { name: file.name, report: await readReportFile(file) };
    clearStatus();
    await show(FROM_FILE, context);
  };
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) open(file).catch(announceFailure);
    // Otherwise choosing the same file again, once mended, would do nothing.
    input.value = "";
  });
  return field("Open a report.json", input);
}

export function versionField(list: ModelList | undefined, shown: string, context: SectionContext): HTMLElement {
  const versions = list?.models.map(({ id, note }) => [
    id,
    [id === list.live && "Live", id, note].filter(Boolean).join(" · "),
  ]);
  const choices = { ...Object.fromEntries(versions ?? []), ...(opened && { [FROM_FILE]: `File: ${opened.name}` }) };
  const control = select(choices, shown, { id: "report-version", onchange: () => show(control.value, context) });
  return field("Version", control);
}
